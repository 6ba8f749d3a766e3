import { counted, jumpDestination, MAX_LITERAL, printable, quote, SP } from '@nandpack/core'
import type { Assembly } from './assembly.ts'
import type { Activation } from './assembly-run.ts'
import { called, type Finding } from './finding.ts'
import type { Point } from './reference-run.ts'
import { blame, type Runs } from './runs.ts'
import { sharedStatics } from './values.ts'

/** A difference, and where it showed. */
interface Symptom {
  finding: Finding
  point: Point
  /** The function that the assembly returned from at the point before, if it did. */
  left: Activation | undefined
}

type Cause = (runs: Runs, symptom: Symptom) => Finding | undefined

export function repeatedLabel(label: string, lines: number[]): string {
  const shown = lines.length > 4 ? [...lines.slice(0, 3), '…', lines.at(-1)] : lines
  return `${quote(label)} is defined on lines ${shown.join(', ')}, and the assembler keeps only the last`
}

/** For a jump by a symbol, loaded at `address`, that is not the name of exactly one label. */
export function badLabel(
  { repeated }: Assembly,
  address: number,
  symbol: string,
  name: string | undefined,
): Finding {
  const lines = repeated.get(symbol)
  const message = lines
    ? `A label is not unique: ${repeatedLabel(symbol, lines)}. Number the labels that you generate, across all files.`
    : `A label is missing: the code jumps to ${quote(symbol)}, but there is no ${quote(`(${symbol})`)}, so the assembler took it for a variable.`
  return { mistake: lines ? 'label-repeated' : 'label-missing', function: name, message, address }
}

const doubtfulJump: Cause = ({ translation, assembly }, { point }) => {
  const jump = translation.trace.doubtfulJump
  return jump && badLabel(assembly, jump.address, jump.symbol, point.running)
}

const strayReturn: Cause = (runs, { point }) => {
  const { translation, reference, assembly } = runs
  const running = translation.activations.at(-1)
  const jump = translation.trace.returnJump
  if (point.kind !== 'return' || !jump || !running || jump.to === running.returnAddress) return
  const result = reference.vm.ram[reference.vm.ram[SP] - 1]
  const fact = `${called(point.name)} returns to ROM[${jump.to}], not to ROM[${running.returnAddress}].`
  const place = { function: point.name, address: jump.address }
  if (
    point.arguments === 0 &&
    jump.to === jumpDestination(assembly.program, result & MAX_LITERAL)
  ) {
    const message =
      `The return address is overwritten by the result, ${result}: ${fact} With no arguments, ` +
      'ARG points at the return address, so `return` must fetch that before it stores the result.'
    return { mistake: 'return-address-overwritten', message, ...place }
  }
  const message = `The return address is fetched wrongly: ${fact} It lies 5 cells below the function's own LCL.`
  return { mistake: 'return-address-wrong', message, ...place }
}

const misplacedReturn: Cause = ({ assembly, translation }, { left }) => {
  if (!left || left.returnsToCall) return undefined
  const repeated = [...assembly.repeated].find(
    ([label]) => assembly.labels.get(label) === left.returnAddress,
  )
  const fact = `the frame of ${called(left.name)} held ROM[${left.returnAddress}], which does not follow its call`
  const message = repeated
    ? `Return labels are not unique: ${fact}. ${repeatedLabel(...repeated)}. Each \`call\` needs its own.`
    : `The return address is pushed wrongly: ${fact}. \`call\` must push the address of a label that ends it.`
  const mistake = repeated ? 'label-repeated' : 'return-address-wrong'
  const address = left.pushedBy ?? translation.previous
  return { mistake, function: left.name, message, address, isCause: left.isOfCall }
}

const unclearedLocals: Cause = (runs, { left }) =>
  // Locals that agreed at an earlier point were cleared.
  left ? undefined : findUnclearedLocal(runs, (first) => first !== 0)

/** `isWrong` judges the first value that a local was given, if it was given one. */
export function findUnclearedLocal(
  { translation }: Runs,
  isWrong: (first: number | undefined) => boolean,
): Finding | undefined {
  const running = translation.activations.at(-1)
  if (!running) return undefined
  const { name, locals, entry } = running
  const { firstInLocal, localAboveSp } = translation.trace
  const uncleared = Array.from({ length: locals }, (_, local) => local).find((local) =>
    isWrong(firstInLocal.get(local)),
  )
  if (uncleared === undefined && localAboveSp === undefined) return undefined
  const fact =
    uncleared === undefined
      ? `SP is not moved past \`local ${localAboveSp}\``
      : `\`local ${uncleared}\` is not set to 0`
  const message =
    `Locals are not zeroed: on entry to ${called(name)}, ${fact}. ` +
    `Its \`function\` command must push ${counted(locals, 'zero')}.`
  return { mistake: 'locals-not-zeroed', function: name, message, address: entry }
}

/** A static that still holds its first zero, but is read from another file's cell. */
const borrowedStatic: Cause = (runs, { point }) => {
  const { reference, translation, statics } = runs
  for (const address of reference.stretch.staticsRead) {
    const read = statics.at(address)
    if (!read || read.written) continue
    for (const other of statics.namesakes(read)) {
      if (reference.stretch.staticsRead.has(other.address)) continue
      const cell = other.candidates.find((each) => translation.trace.staticsRead.has(each))
      if (cell === undefined || reference.vm.ram[other.address] === 0) continue
      const fact = `${called(point.running)} reads what ${printable(other.file)} stored, instead of 0.`
      return blame(runs, 'statics-shared', point.running, cell, sharedStatics(other, read, fact))
    }
  }
  return undefined
}

const FROM_ANY_VALUE = ['value-wrong', 'path-wrong', 'pointer-wrong', 'temp-overwritten']

const overflow: Cause = ({ reference }, { finding, point }) => {
  const { overflow } = reference.stretch
  if (!overflow || !FROM_ANY_VALUE.includes(finding.mistake)) return
  const { instruction, left, right } = overflow
  const message =
    `A comparison probably overflows: ${reference.describe(instruction)} compares ${left} with ` +
    `${right}, whose difference does not fit a word. Look at the signs before subtracting. ` +
    finding.message
  return { ...finding, mistake: 'comparison-overflow', function: point.running, message }
}

/** In the order in which one would lead to the others. */
const CAUSES = [
  misplacedReturn,
  doubtfulJump,
  unclearedLocals,
  strayReturn,
  borrowedStatic,
  overflow,
]

/** The mistake behind a difference, where what the assembly did on the way shows one. */
export function rootCause(runs: Runs, symptom: Symptom): Finding {
  for (const cause of CAUSES) {
    const finding = cause(runs, symptom)
    if (finding) return finding
  }
  return symptom.finding
}
