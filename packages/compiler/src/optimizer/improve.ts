import type { InlinedCall } from '@nandpack/core'
import type { Procedure } from '../ir/procedure.ts'
import { CallGraph } from './analysis/call-graph.ts'
import type { CostModel } from './cost-model.ts'
import { buildTrees } from './passes/build-trees.ts'
import { chooseInlining } from './passes/choose-inlining.ts'
import { duplicateTests } from './passes/duplicate-tests.ts'
import { findNeverReturning } from './passes/find-never-returning.ts'
import { inline } from './passes/inline.ts'
import { propagateCopies } from './passes/propagate-copies.ts'
import { propagateRanges } from './passes/propagate-ranges.ts'
import { pruneSignature } from './passes/prune-signature.ts'
import { simplifyFlow } from './passes/simplify-flow.ts'
import { splitConditions } from './passes/split-conditions.ts'

const INLINING_ROUNDS = 2

/** Makes freshly lifted code fit for analysis. */
export function prepare(roots: Procedure[], model: CostModel): void {
  for (const procedure of new CallGraph(roots).procedures) {
    simplifyFlow(procedure)
    tidy(procedure, model)
  }
}

/** The order of the passes, after `prepare`. Gives the calls that were inlined, for the source map. */
export function improve(roots: Procedure[], model: CostModel): InlinedCall[] {
  const inlinedCalls: InlinedCall[] = []
  propagate(roots, model)
  for (let round = 0; round < INLINING_ROUNDS; round++) {
    const graph = new CallGraph(roots)
    const chosen = chooseInlining(graph, model)
    for (const procedure of graph.procedures) {
      if (!inline(procedure, chosen, inlinedCalls)) continue
      simplifyFlow(procedure)
      tidy(procedure, model)
    }
    propagate(roots, model)
    if (!model.duplicates || round > 0) continue
    for (const procedure of new CallGraph(roots).procedures) {
      duplicateTests(procedure)
      simplifyFlow(procedure)
    }
    propagate(roots, model)
  }
  return inlinedCalls
}

function tidy(procedure: Procedure, model: CostModel): void {
  propagateCopies(procedure)
  buildTrees(procedure)
  splitConditions(procedure, model)
  simplifyFlow(procedure)
}

/** Facts about arguments flow down the call graph, and then what is unused is cut on the way up. */
function propagate(roots: Procedure[], model: CostModel): void {
  findNeverReturning(new CallGraph(roots).procedures)
  const downward = new CallGraph(roots)
  for (const procedure of downward.procedures.toReversed()) {
    propagateRanges(procedure, downward.callsTo(procedure))
    simplifyFlow(procedure)
    tidy(procedure, model)
  }
  const upward = new CallGraph(roots)
  for (const procedure of upward.procedures) pruneSignature(procedure, upward.callsTo(procedure))
}
