import type { Command } from './command.ts'

/** A function's commands, its `function` included, or with no name the code before the first. */
export interface CommandRange {
  name: string | undefined
  locals: number
  start: number
  end: number
}

/** `lengthOf` spares it reading a function whose count of commands is known. */
export function splitFunctions(
  commands: Command[],
  lengthOf?: (first: Command) => number | undefined,
): CommandRange[] {
  const ranges: CommandRange[] = []
  for (let index = 0; index < commands.length; index++) {
    const command = commands[index]
    if (command.op === 'function') {
      ranges.push({ name: command.name, locals: command.count, start: index, end: index })
      index += (lengthOf?.(command) ?? 1) - 1
    } else if (index === 0) {
      ranges.push({ name: undefined, locals: 0, start: 0, end: 0 })
    }
    ranges[ranges.length - 1].end = index + 1
  }
  return ranges
}
