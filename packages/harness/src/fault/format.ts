import { counted, printable } from '@nandpack/core'
import type { Fault, Frame, Leak, SourceLine } from '../types/run.ts'

const INNERMOST_SHOWN = 8
const OUTERMOST_SHOWN = 4
const ARGUMENTS_SHOWN = 12
const LEAKS_SHOWN = 10

const formatPlace = (source: SourceLine | undefined, address: number): string =>
  source ? `${source.file}:${source.line}` : `ROM[${address}]`

function formatFrame(frame: Frame): string {
  const values = frame.arguments
    .slice(0, ARGUMENTS_SHOWN)
    .map(({ name, value }) =>
      name.startsWith('argument ') && !frame.partial ? value : `${name}=${value}`,
    )
  if (frame.partial || frame.arguments.length > ARGUMENTS_SHOWN) values.push('…')
  const place = formatPlace(frame.source, frame.address)
  return `  in ${frame.function}(${values.join(', ')}) at ${place}`
}

/** A line to a frame. The middle of a deep stack is left out. */
export function formatStack(stack: Frame[]): string[] {
  const lines = stack.map(formatFrame)
  const hidden = lines.length - INNERMOST_SHOWN - OUTERMOST_SHOWN
  if (hidden > 1) lines.splice(INNERMOST_SHOWN, hidden, `  … ${hidden} more calls`)
  return lines.map(printable)
}

export const formatLeak = ({ file, line, blocks, words }: Leak): string =>
  `${counted(words, 'word')} in ${counted(blocks, 'block')} allocated at ${file}:${line}`

/** A line to a leak, as far as is worth reading. */
export function formatLeaks(leaks: Leak[]): string[] {
  const lines = leaks.slice(0, LEAKS_SHOWN).map((leak) => printable(`  ${formatLeak(leak)}`))
  const hidden = leaks.length - lines.length
  return hidden > 0 ? [...lines, `  … and at ${counted(hidden, 'more line')}`] : lines
}

/** The message, then the call stack. */
export function formatFault({ message, stack, source, address }: Fault): string {
  const place = printable(`  at ${formatPlace(source, address)}`)
  return [message, ...(stack.length > 0 ? formatStack(stack) : [place])].join('\n')
}

/** What `harness.call` throws when the function faults. */
export class FaultError extends Error {
  override readonly name = 'FaultError'
  readonly fault: Fault

  constructor(fault: Fault) {
    super(formatFault(fault))
    // Not enumerable, or a test runner would print every frame again as an object.
    this.fault = fault
    Object.defineProperty(this, 'fault', { enumerable: false })
  }
}
