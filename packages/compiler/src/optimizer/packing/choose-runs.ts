import { callsOf, type Procedure } from '../../ir/procedure.ts'
import type { Sharing } from '../sharing.ts'
import { WORDS_PER_BIT } from './field.ts'
import { encodeConstants, type Format, formatsFor, formatWords } from './format.ts'
import { findRuns, plainWords, type Run, runOverhead } from './runs.ts'
import type { Shaped } from './shape.ts'

/** A shape that is rarer cannot pay for its part of a decoder. */
const LEAST_USES = 4
const OPCODE_BITS = 1.5

export interface Choice {
  runs: Run[]
  /** Words saved by each, with its share of the decoder counted. */
  savings: Map<Run, number>
}

/** Starts with everything and drops what does not pay, until all that is left does. */
export function chooseRuns(procedures: Procedure[], sharing: Sharing): Choice {
  const leftUnpacked = new Set<Procedure>()
  let wanted = frequentShapes(procedures, sharing)
  for (;;) {
    const candidates = procedures
      .filter((procedure) => !leftUnpacked.has(procedure))
      .flatMap((procedure) => findRuns(procedure, sharing, ({ key }) => wanted.has(key)))
    const gross = itemSavings(candidates, formatsFor(candidates))
    const savingOf = (run: Run, byItem: Map<Shaped, number>): number =>
      run.items.reduce((sum, item) => sum + (byItem.get(item) as number), -runOverhead(run))
    const runs = candidates.filter((run) => savingOf(run, gross) > 0)
    const formats = formatsFor(runs)
    const net = itemSavings(runs, formats)
    const byShape = new Map<string, number>()
    for (const [key, format] of formats) {
      const share = formatWords(format) / format.samples.size
      for (const item of format.samples.keys()) {
        net.set(item, (net.get(item) as number) - share)
        byShape.set(key, (byShape.get(key) ?? 0) + (net.get(item) as number))
      }
    }
    const savings = new Map(runs.map((run) => [run, savingOf(run, net)]))
    const paying = new Set([...byShape].filter(([, saving]) => saving > 0).map(([key]) => key))
    const { size } = leftUnpacked
    resolveNesting(formats, byShape, savings, paying, leftUnpacked)
    if (paying.size === wanted.size && leftUnpacked.size === size) return { runs, savings }
    wanted = paying
  }
}

/**
 * A key depends on how its run numbers variables, and that on where the run starts. So shapes are
 * counted first without their variables, and then exactly, in runs of the common ones.
 */
function frequentShapes(procedures: Procedure[], sharing: Sharing): Set<string> {
  const counts = new Map<string, number>()
  const usesByPattern = new Map<string, number>()
  const patternOf = (key: string): string => key.replace(/variable\d+| -?\d+ /g, '')
  const all = procedures.flatMap((procedure) => findRuns(procedure, sharing, () => true))
  for (const { key } of all.flatMap(({ items }) => items)) {
    usesByPattern.set(patternOf(key), (usesByPattern.get(patternOf(key)) ?? 0) + 1)
  }
  const isCommon = ({ key }: Shaped): boolean =>
    (usesByPattern.get(patternOf(key)) ?? 0) >= LEAST_USES
  for (const { items } of procedures.flatMap((procedure) =>
    findRuns(procedure, sharing, isCommon),
  )) {
    for (const { key } of items) counts.set(key, (counts.get(key) ?? 0) + 1)
  }
  return new Set([...counts].filter(([, count]) => count >= LEAST_USES).map(([key]) => key))
}

function itemSavings(runs: Run[], formats: Map<string, Format>): Map<Shaped, number> {
  const savings = new Map<Shaped, number>()
  for (const { items } of runs) {
    items.forEach((item, index) => {
      const written = encodeConstants(formats.get(item.key) as Format, item)
      const bits = written.reduce((sum, [, width]) => sum + width, OPCODE_BITS)
      savings.set(item, plainWords(item, items[index - 1]) - bits * WORDS_PER_BIT)
    })
  }
  return savings
}

/** One table is read at a time, so a packed call must not lead to another. The better one stays. */
function resolveNesting(
  formats: Map<string, Format>,
  byShape: Map<string, number>,
  savings: Map<Run, number>,
  paying: Set<string>,
  leftUnpacked: Set<Procedure>,
): void {
  for (const key of paying) {
    const { template } = formats.get(key) as Format
    if (template.kind !== 'call') continue
    const reached = new Set([template.callee])
    for (const procedure of reached) {
      for (const { callee } of callsOf(procedure)) if (!callee.neverReturns) reached.add(callee)
    }
    const inner = [...savings].filter(([run]) => reached.has(run.procedure))
    const lost = inner.reduce((sum, [, saving]) => sum + saving, 0)
    if (inner.length > 0 && lost >= (byShape.get(key) as number)) paying.delete(key)
    else for (const [run] of inner) leftUnpacked.add(run.procedure)
  }
}
