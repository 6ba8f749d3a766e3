import type { ClassInfo } from '@nandpack/core'
import { type Command, commandsOf } from '@nandpack/vm'

const parsed = new WeakMap<ClassInfo, Command[]>()

/** `commandsOf`, for those who ask again and again. */
export function commandsIn(owner: ClassInfo): Command[] {
  const commands = parsed.get(owner) ?? commandsOf(owner)
  parsed.set(owner, commands)
  return commands
}
