import { quote, type Reporter } from '@nandpack/core'
import type { Command } from './command.ts'
import { duplicateLabel, missingLabel } from './problems.ts'
import { splitFunctions } from './split-functions.ts'

/**
 * Labels belong to their function or, outside any, to their file. As in the course's VM emulator,
 * a label's last definition counts. Returns the earlier ones.
 */
export function checkLabels(commands: Command[], reporter: Reporter): Set<Command> {
  const replaced = new Set<Command>()
  for (const { name, start, end } of splitFunctions(commands)) {
    const labels = new Map<string, Command>()
    for (let index = start; index < end; index++) {
      const command = commands[index]
      if (command.op !== 'label') continue
      const earlier = labels.get(command.label)
      labels.set(command.label, command)
      if (!earlier) continue
      replaced.add(earlier)
      reporter.report(duplicateLabel(command.label, earlier.line), command)
    }
    for (let index = start; index < end; index++) {
      const command = commands[index]
      if ((command.op !== 'goto' && command.op !== 'if-goto') || labels.has(command.label)) continue
      const scope = name === undefined ? 'the code outside functions' : quote(name)
      reporter.report(() => missingLabel(command.label, scope, labels.keys()), command)
    }
  }
  return replaced
}
