/** Carrying a machine over at the start of a line, which is where a debugger stops it. */
import { registersAt, stackPointerAt, staticAddresses } from '@nandpack/compiler'
import { isAInstruction, originAt, SP } from '@nandpack/core'
import { align } from '../debug/alignment.ts'
import { followLine } from '../debug/places.ts'
import { depthAt, type Outline, Refusal, spelling, type VmFunction } from './outline.ts'

const firstCommandOn = ({ commands, range }: VmFunction, line: number): number =>
  commands.findIndex((one, index) => index > range.start && index < range.end && one.line === line)

/** The command of `now` at which to go on, where the old code is about to run the line at `pc`. */
export function counterpartOfLine(
  [before, after]: Outline[],
  [was, now]: VmFunction[],
  pc: number,
): number {
  const line = originAt(before.program, pc)?.line ?? 0
  const from = firstCommandOn(was, line)
  const depth = from < 0 ? undefined : depthAt(was, from)
  // In `standard`, values on the working stack may not be in RAM yet.
  const isInRam = [before, after].every(({ program }) => program.options.optimize === 'none')
  if (depth === undefined || (depth > 0 && !isInRam) || before.startOf(was, from) !== pc) {
    throw new Refusal(`\`${was.name}\` is in the middle of line ${line}`)
  }

  const place = followLine(before.program, after.program, { file: was.file, line })
  let index = firstCommandOn(now, place.line)
  if (index < 0) {
    // The line is gone, so what follows the command before it is next.
    const previous = align(spelling(was), spelling(now), from - 1 - was.range.start)
    if (previous.same) index = now.range.start + previous.index + 1
  }
  if (index >= 0 && depthAt(now, index) === depth && after.startOf(now, index) !== undefined) {
    return index
  }
  throw new Refusal(`\`${was.name}\` is running line ${line}, which the new code does not have`)
}

/** Sets SP in `ram`, and gives A and D, as the code before command `index` would have left them. */
export function enterAt(
  { program }: Outline,
  { commands, range, file }: VmFunction,
  { index, pc, ram }: { index: number; pc: number; ram: Int32Array },
): { a: number; d: number } {
  if (program.options.optimize === 'none') return { a: 0, d: 0 }
  const statics = staticAddresses(program)[program.sourceMap.files.indexOf(file)]
  const point = { commands, range, index, statics }
  ram[SP] += stackPointerAt(point)
  const expected = registersAt(point, (address) => ram[address] ?? 0)
  if (!expected) throw new Refusal('the new code relies on a line that has not run')
  const lastAddress = program.rom.subarray(0, pc).findLast(isAInstruction) ?? 0
  return { a: expected.a ?? lastAddress, d: expected.d ?? 0 }
}
