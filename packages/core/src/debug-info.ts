import type { Program } from './program.ts'

/** A variable as its source declares it. */
export interface Declaration {
  name: string
  /** `int`, `char`, `boolean` or a class's name. Missing in a language without types. */
  type?: string
}

export type SubroutineKind = 'function' | 'method' | 'constructor'

/**
 * What a debugger needs to know of one compiled file. Variables are listed by their index in the
 * segment. VM code declares none, so it has no such lists.
 */
export interface ClassInfo {
  /** As a `Declaration`'s type names it. */
  name: string
  statics?: Declaration[]
  /** The words of one of its objects, in order. */
  fields?: Declaration[]
  /** All of them, even those left out of the ROM. */
  subroutines: Subroutine[]
  /** Its VM commands, each on a line of its own. A span's `command` is an index into them. */
  commands: string
  /** The source line of each command. */
  lines: number[]
  /** The commands that push `null`, which their text does not tell from 0. */
  nulls?: number[]
}

export interface Subroutine {
  /** In full, such as `Main.main`. */
  name: string
  /** Missing in VM code, like the three that follow. */
  kind?: SubroutineKind
  returnType?: string
  /** A method's first is `this`. */
  arguments?: Declaration[]
  locals?: Declaration[]
  /** Its commands, from its `function` up to `end`. */
  start: number
  end: number
  /** In a method or constructor, the first command at which THIS is no longer the caller's. */
  thisFrom?: number
  /** In a constructor, the words that it allocates. */
  objectSize?: number
  /** One more than the highest `argument` that it uses. */
  leastArguments: number
  callees: string[]
}

/** The class that a file of the source map was compiled to. */
export function classOfFile(program: Program, file: string | undefined): ClassInfo | undefined {
  return file === undefined ? undefined : program.classes?.[program.sourceMap.files.indexOf(file)]
}

/** Every subroutine by name. As in the linker, the folder's own wins over the OS's. */
export function subroutinesOf({ classes = [] }: Program): Map<string, Subroutine> {
  const byName = new Map<string, Subroutine>()
  for (const subroutine of classes.flatMap(({ subroutines }) => subroutines)) {
    if (!byName.has(subroutine.name)) byName.set(subroutine.name, subroutine)
  }
  return byName
}
