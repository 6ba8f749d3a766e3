import type { Program } from './program.ts'

export type ProgramListener<Module = Program> = (next: Module) => void

/** Ties together the versions of one imported program or chip, and those who follow it. */
export interface Channel<Module = Program> {
  latest?: Module
  listeners: Set<ProgramListener<Module>>
}

// The channel hangs on the program under a registered symbol. A table in this module would not be
// shared between copies of the library, and a dev server's pre-bundling makes such copies.
function channelOf<Module extends object>(program: Module): Channel<Module> | undefined {
  return Reflect.get(program as object, Symbol.for('nandpack.channel'))
}

/** The newest version of an imported program. Any other program is its own newest version. */
export function latestProgram<Module extends object = Program>(program: Module): Module {
  return channelOf(program)?.latest ?? program
}

/**
 * Calls `listener` with each new version of an imported program: at once, before returning, if
 * `program` is out of date already. Returns the function that ends this.
 */
export function followProgram<Module extends object = Program>(
  program: Module,
  listener: ProgramListener<Module>,
): () => void {
  const listeners = channelOf(program)?.listeners
  const subscription: ProgramListener<Module> = (next) => listener(next)
  const latest = latestProgram(program)
  if (latest !== program) listener(latest)
  listeners?.add(subscription)
  return () => void listeners?.delete(subscription)
}

/**
 * Makes `program` the channel's newest version, and says whether anyone follows it.
 * The plugin copies this function's text into modules, so it may refer to nothing outside itself.
 */
export function publishProgram(channel: Channel, program: Program): boolean {
  Object.defineProperty(program, Symbol.for('nandpack.channel'), { value: channel })
  channel.latest = program
  const listeners = [...channel.listeners]
  for (const listener of listeners) {
    try {
      if (channel.listeners.has(listener)) listener(program)
    } catch (error) {
      // One follower's mistake must not leave the others on the old program.
      console.error(error)
    }
  }
  return listeners.length > 0
}
