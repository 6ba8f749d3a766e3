import {
  ARG,
  type Declaration,
  type Diagnostic,
  LCL,
  type Position,
  type Range,
  type SourceFile,
  type SubroutineKind,
  THAT,
  THIS,
} from '@nandpack/core'

export const SEGMENTS = [
  'constant',
  'local',
  'argument',
  'this',
  'that',
  'static',
  'temp',
  'pointer',
] as const

export type Segment = (typeof SEGMENTS)[number]
/** The cell that holds the base of each segment that has one. */
export const SEGMENT_POINTERS = { local: LCL, argument: ARG, this: THIS, that: THAT } as const

export type UnaryOp = 'neg' | 'not'
export type BinaryOp = 'add' | 'sub' | 'and' | 'or' | 'eq' | 'gt' | 'lt'

/** `count` is the locals of a `function` and the arguments of a `call`. */
export type Command = Position &
  (
    | { op: UnaryOp | BinaryOp | 'return' }
    | { op: 'push' | 'pop'; segment: Segment; index: number; isNull?: true }
    | { op: 'label' | 'goto' | 'if-goto'; label: string }
    | { op: 'function' | 'call'; name: string; count: number }
  )

/** What the source declares of a function. Variables are listed by their index in the segment. */
export interface FunctionNames {
  kind: SubroutineKind
  /** `void`, or a type as in `Declaration`. */
  returnType?: string
  /** A method's first is `this`. The linker warns of a call that passes another number. */
  arguments: Declaration[]
  locals: Declaration[]
  /** In a method or constructor: how many commands after `function` it takes to set `this`. */
  prologue?: number
}

export interface ModuleNames {
  /** What other files call this one, as a type and before the dot of a call. */
  className: string
  statics: Declaration[]
  /** The words of one of the class's objects, in order. */
  fields: Declaration[]
  /** By full name, such as `Main.main`. */
  functions: Map<string, FunctionNames>
}

/** A call as the source has it. Its range is the callee's name, with what is before the dot. */
export interface WrittenCall extends Range {
  name: string
  /** As in the `call` command, so with any object. */
  count: number
  /** The function that it is in. */
  caller: string
  /** The class or variable before the dot, if there is one. */
  receiver?: string
  onObject: boolean
  usesValue: boolean
}

/** What a file asks of other classes. They are checked against each other once all are read. */
export interface References {
  calls: WrittenCall[]
  /** The first mention of each class that is used as a type. */
  types: (Range & { name: string })[]
  /** Whether a syntax error may have kept a function out of `names`. */
  mayLackFunctions: boolean
}

/** One file as VM commands. Their positions are in that file, whatever its language. */
export interface VmModule {
  source: SourceFile
  commands: Command[]
  diagnostics: Diagnostic[]
  /** The errors that `strict` adds: see `Reporter.refuse`. */
  refusals?: Diagnostic[]
  names?: ModuleNames
  references?: References
}

/** Turns one file into commands. It reports bad input in `diagnostics` and never throws. */
export type FrontEnd = (source: SourceFile) => VmModule

/** The most that an index, a count of locals or a count of arguments can be. */
export const MAX_OPERAND = 32767

/** The most commands in a file, and in a program. */
export const MAX_COMMANDS = 500_000
