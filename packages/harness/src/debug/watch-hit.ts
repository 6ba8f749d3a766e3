import { isOsFile, PREDEFINED_SYMBOLS } from '@nandpack/core'
import type { Outcome, Processor } from '../run/processor.ts'
import { sourceAt } from '../stack/frames.ts'
import type { WatchHit } from '../types/debug.ts'
import { staticAt } from './breakpoints.ts'

/** What the source calls a cell at this moment, if anything. */
export function nameOfCell(machine: Processor, address: number): string {
  const variables = machine
    .callStack()
    .flatMap((frame) => [...frame.locals, ...frame.arguments, ...frame.fields])
  const symbol = [...PREDEFINED_SYMBOLS].find(
    ([name, cell]) => cell === address && !/^R\d/.test(name),
  )
  return (
    staticAt(machine.program, address) ??
    variables.find((variable) => variable.address === address)?.name ??
    symbol?.[0] ??
    `RAM[${address}]`
  )
}

export function describeHit(
  machine: Processor,
  { address, previous, writer }: Outcome & { reason: 'watchpoint' },
): Omit<WatchHit, 'watchpoint'> {
  const lines = [sourceAt(machine.program, writer), ...machine.callStack().map((one) => one.source)]
  const source = lines.find((line) => line && !isOsFile(line.file)) ?? lines.find(Boolean)
  const name = nameOfCell(machine, address)
  return { name, source, before: previous, after: machine.cpu.ram[address] }
}
