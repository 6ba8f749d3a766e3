/** Which code may be made shorter at the cost of cycles. */
import { NO_SOURCE, type Source } from '../codegen/code.ts'
import { stepsOf } from '../ir/procedure.ts'
import type { CallGraph } from './analysis/call-graph.ts'
import { blockFrequencies } from './analysis/frequency.ts'
import { Budget } from './budget.ts'
import { type CostModel, stepWords } from './cost-model.ts'

/** Steps, and later their instructions, are told apart by their sources. */
export interface Sharing {
  mayPack(source: Source): boolean
  /** Also whether a tail may be merged. */
  mayOutline(source: Source): boolean
}

export const EVERYWHERE: Sharing = { mayPack: () => true, mayOutline: () => true }

/** For each word saved, a table costs about this many times the cycles that a subroutine does. */
const PACKING_COST = 16

/** The files of the bundled OS, as sources number them. */
export const bundledFilesOf = ({ procedures }: CallGraph): Set<number> =>
  new Set(procedures.filter(({ isBundled }) => isBundled).map(({ source }) => source.file))

/** Gives the sharing that packs a part, from 0 to 1, of the program's words: those that run least. */
export function coldestOf(graph: CallGraph, model: CostModel): (part: number) => Sharing {
  const budget = new Budget(graph, model)
  const uses = new Map<Source, { frequency: number; words: number }>()
  const osFiles = bundledFilesOf(graph)
  let total = 0
  for (const procedure of graph.procedures) {
    for (const [block, share] of blockFrequencies(procedure)) {
      for (const step of stepsOf(block)) {
        // The OS's loops cover the screen or a string, and run far longer than any estimate.
        if (step.source === NO_SOURCE || osFiles.has(step.source.file)) continue
        const use = uses.get(step.source) ?? { frequency: 0, words: 0 }
        use.frequency = Math.max(use.frequency, share * budget.entriesOf(procedure))
        use.words += stepWords(step)
        total += stepWords(step)
        uses.set(step.source, use)
      }
    }
  }
  const ranked = [...uses].sort(([, a], [, b]) => a.frequency - b.frequency)
  return (part) => {
    const packed = new Set<Source>()
    let [left, hottestPacked] = [part * total, 0]
    for (const [source, { frequency, words }] of ranked) {
      if (left <= 0) break
      packed.add(source)
      left -= words
      hottestPacked = frequency
    }
    return {
      mayPack: (source) => packed.has(source),
      // What is not ranked is the OS, or a decoder that all the packed code runs through.
      mayOutline: (source) =>
        (uses.get(source)?.frequency ?? Infinity) <= PACKING_COST * hottestPacked,
    }
  }
}
