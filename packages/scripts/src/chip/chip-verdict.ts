/** Compares a course chip with its built-in, on far more inputs than its script gives. */
import { CompileError, counted, quote, stemOf } from '@nandpack/core'
import {
  BUILT_INS,
  type Chip,
  type ChipDifference,
  compareComputer,
  compareWithBuiltIn,
  costOf,
  isStub,
  maskOf,
  onlyDeclares,
  recentChip,
  topOf,
  warningsOf,
} from '@nandpack/hdl'
import type { Folder } from '../folder.ts'
import { refusal } from '../refusal.ts'
import type { Cost, ScriptOptions, Verdict } from '../types.ts'
import { bitsOf, describeWrongBits, stubVerdict, suspectParts } from './explain.ts'
import { openChip } from './open-chip.ts'

const STEPS_SHOWN = 8

export function chipVerdict(
  folder: Folder,
  file: string,
  isReported: boolean,
  options: ScriptOptions,
): Verdict | undefined {
  const name = stemOf(file).toLowerCase()
  if (![...BUILT_INS.keys()].some((builtIn) => builtIn.toLowerCase() === name)) return undefined
  const chip = openChip(folder, file)
  if (chip instanceof CompileError) {
    return isReported || onlyDeclares(file, chip.diagnostics)
      ? undefined
      : refusal(chip.diagnostics)
  }
  if (isStub(topOf(chip))) return isReported ? undefined : stubVerdict(chip)
  if (chip.name === 'Computer') return computerVerdict(chip, folder, options)
  const comparison = compareWithBuiltIn(chip)
  const diagnostics = warningsOf(chip)
  if (comparison?.difference) {
    const [message, ...notes] = describeDifference(chip, comparison.difference)
    return {
      status: 'failed',
      message,
      diagnostics,
      notes: [...notes, ...suspectParts(chip, folder)],
    }
  }
  const changed = diagnostics.find(({ code }) => code === 'hdl-changed-pins')
  if (!comparison && changed) return { status: 'skipped', message: changed.message, diagnostics }
  if (!comparison) return undefined
  const cost = countedCost(chip, folder, options)
  const agrees = `the built-in chip on ${comparison.isExhaustive ? 'every input' : 'seeded sequences'}`
  if (comparison.postponed) {
    const flags = comparison.postponed.map(quote).join(' and ')
    const message = `Its \`out\` agrees with ${agrees}, and ${flags} are still to do`
    return { status: 'skipped', message, diagnostics, cost }
  }
  return {
    status: 'passed',
    message: `Agrees with ${agrees}. ${describeCost(cost)}`,
    diagnostics,
    cost,
  }
}

function computerVerdict(chip: Chip, folder: Folder, options: ScriptOptions): Verdict | undefined {
  const comparison = compareComputer(chip)
  if (!comparison) return undefined
  const diagnostics = warningsOf(chip)
  if (comparison.difference) {
    const message = 'It differs from the built-in chip on a seeded program'
    return {
      status: 'failed',
      message,
      diagnostics,
      notes: [comparison.difference, ...suspectParts(chip, folder)],
    }
  }
  const cost = countedCost(chip, folder, options)
  const message = `Agrees with the built-in chip on a seeded program. ${describeCost(cost)}`
  return { status: 'passed', message, diagnostics, cost }
}

function describeDifference(chip: Chip, difference: ChipDifference): string[] {
  const { steps, isClocked, afterClock, outputs, reversedInput } = difference
  const spell = (name: string, value: number): string => {
    const isBits = name === 'instruction' || name === 'sel'
    const width = chip.inputs.find((pin) => pin.name === name)?.width ?? 16
    return `${name}=${isBits ? bitsOf(value, width) : value}`
  }
  const rows = steps.map((step) =>
    Object.entries(step)
      .map(([name, value]) => spell(name, value))
      .join(', '),
  )
  const wrong = outputs.map(
    ({ name, actual, expected }) => `${name} is ${actual}, expected ${expected}`,
  )
  const moment = `${afterClock ? 'after' : 'before'} the clock of cycle ${steps.length}`
  const hidden = Math.max(0, rows.length - STEPS_SHOWN)
  const cycles = rows.map((row, index) => `Cycle ${index + 1}: ${row}.`).slice(hidden)
  return [
    `It differs from the built-in chip ${isClocked ? moment : `for ${rows[0]}`}: ${wrong.join('; ')}`,
    ...(isClocked ? cycles : []),
    ...outputs.map((pin) =>
      describeWrongBits(chip, pin, (pin.expected ^ pin.actual) & maskOf(pin.width)),
    ),
    ...(reversedInput
      ? [
          `It would agree with the bits of ${quote(reversedInput)} reversed. Bit 0 is the rightmost.`,
        ]
      : []),
  ]
}

/** A part that is built in only because it lies in an earlier project's folder is counted from there. */
function countedCost(chip: Chip, folder: Folder, { readEarlierChips }: ScriptOptions): Cost {
  const cost = costOf(chip)
  const earlier = cost.builtIns.length > 0 ? readEarlierChips?.() : undefined
  if (!earlier || !cost.builtIns.some((name) => Object.hasOwn(earlier, `${name}.hdl`))) return cost
  const { outcome } = recentChip(
    { ...registersFrom(earlier), ...earlier, ...folder.files },
    chip.name,
  )
  if (outcome instanceof CompileError || outcome.designs.some(isStub)) return cost
  return { ...costOf(outcome), usesEarlierParts: true }
}

/** The course gives these two no file to write: they are `Register` under other names. */
function registersFrom(earlier: Record<string, string>): Record<string, string> {
  const names = Object.hasOwn(earlier, 'Register.hdl') ? ['ARegister', 'DRegister'] : []
  const body = 'IN in[16], load; OUT out[16]; PARTS: Register(in=in, load=load, out=out);'
  return Object.fromEntries(names.map((name) => [`${name}.hdl`, `CHIP ${name} { ${body} }`]))
}

function describeCost({ nands, builtIns, longestPath, usesEarlierParts }: Cost): string {
  if (nands === 0 && builtIns.length > 0) return 'Its parts are built in, so no Nands are counted'
  const besides = builtIns.length > 0 ? ` besides the built-in ${builtIns.join(', ')}` : ''
  const path = longestPath === undefined ? '' : `, longest path ${longestPath}`
  return `${counted(nands, 'Nand')}${besides}${path}${usesEarlierParts ? ', with your earlier chips' : ''}`
}
