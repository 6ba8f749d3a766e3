import type { Command } from './command.ts'

export function formatCommand(command: Command): string {
  if ('segment' in command) return `${command.op} ${command.segment} ${command.index}`
  if ('label' in command) return `${command.op} ${command.label}`
  if ('name' in command) return `${command.op} ${command.name} ${command.count}`
  return command.op
}

/** Undoes `formatCommand`, and checks nothing. What people write goes to `parseVm`. */
export function unformatCommand(text: string, line: number): Command {
  const [op, word, number] = text.split(' ')
  if (word === undefined) return { op, line, column: 1 } as Command
  if (number === undefined) return { op, label: word, line, column: 1 } as Command
  return op === 'push' || op === 'pop'
    ? ({ op, segment: word, index: Number(number), line, column: 1 } as Command)
    : ({ op, name: word, count: Number(number), line, column: 1 } as Command)
}

/** The text of a `.vm` file. */
export function formatVm(commands: Command[]): string {
  return commands.map((command) => `${formatCommand(command)}\n`).join('')
}
