import {
  ARG,
  type Diagnostic,
  LCL,
  type Position,
  type SourceFile,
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
    | { op: 'push' | 'pop'; segment: Segment; index: number }
    | { op: 'label' | 'goto' | 'if-goto'; label: string }
    | { op: 'function' | 'call'; name: string; count: number }
  )

/** The source language's names for a function's variables, by index. */
export interface FunctionNames {
  /** A method's first is `this`. The linker warns of a call that passes another number. */
  arguments: string[]
  locals: string[]
}

export interface ModuleNames {
  statics: string[]
  fields: string[]
  functions: Map<string, FunctionNames>
}

/** One file as VM commands. Their positions are in that file, whatever its language. */
export interface VmModule {
  source: SourceFile
  commands: Command[]
  diagnostics: Diagnostic[]
  /** The errors that `strict` adds: see `Reporter.refuse`. */
  refusals?: Diagnostic[]
  names?: ModuleNames
}

/** Turns one file into commands. It reports bad input in `diagnostics` and never throws. */
export type FrontEnd = (source: SourceFile) => VmModule

/** The most that an index, a count of locals or a count of arguments can be. */
export const MAX_OPERAND = 32767

/** The most commands in a file, and in a program. */
export const MAX_COMMANDS = 500_000
