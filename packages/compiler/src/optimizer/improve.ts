import type { InlinedCall } from '@nandpack/core'
import type { Procedure } from '../ir/procedure.ts'
import { CallGraph } from './analysis/call-graph.ts'
import type { CostModel } from './cost-model.ts'
import type { PassName, RunPass } from './pass.ts'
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

/** The order of the passes, over all that the roots call. */
export class Improver {
  readonly #roots: Procedure[]
  readonly #model: CostModel
  readonly #runPass: RunPass

  constructor(roots: Procedure[], model: CostModel, runPass: RunPass) {
    this.#roots = roots
    this.#model = model
    this.#runPass = runPass
  }

  /** Makes code that has just been lifted fit for analysis. */
  prepare(): void {
    for (const procedure of new CallGraph(this.#roots).procedures) this.#tidy(procedure)
  }

  /** Gives the calls that were inlined, for the source map. */
  improve(): InlinedCall[] {
    const inlinedCalls: InlinedCall[] = []
    this.#propagate()
    for (let round = 0; round < INLINING_ROUNDS; round++) {
      const graph = new CallGraph(this.#roots)
      const chosen = chooseInlining(graph, this.#model)
      for (const procedure of graph.procedures) {
        const grew = this.#run('inline', procedure, () => inline(procedure, chosen, inlinedCalls))
        if (grew) this.#tidy(procedure)
      }
      this.#propagate()
      if (!this.#model.duplicates || round > 0) continue
      for (const procedure of new CallGraph(this.#roots).procedures) {
        this.#run('duplicateTests', procedure, duplicateTests)
        this.#run('simplifyFlow', procedure, simplifyFlow)
      }
      this.#propagate()
    }
    return inlinedCalls
  }

  #tidy(procedure: Procedure): void {
    this.#run('simplifyFlow', procedure, simplifyFlow)
    this.#run('propagateCopies', procedure, propagateCopies)
    this.#run('buildTrees', procedure, buildTrees)
    this.#run('splitConditions', procedure, () => splitConditions(procedure, this.#model))
    this.#run('simplifyFlow', procedure, simplifyFlow)
  }

  /** Facts about arguments flow down the call graph, and then what is unused is cut on the way up. */
  #propagate(): void {
    this.#runOnAll('findNeverReturning', ({ procedures }) => findNeverReturning(procedures))
    const downward = new CallGraph(this.#roots)
    for (const procedure of downward.procedures.toReversed()) {
      const calls = downward.callsTo(procedure)
      this.#run('propagateRanges', procedure, () => propagateRanges(procedure, calls))
      this.#tidy(procedure)
    }
    this.#runOnAll('pruneSignature', (upward) => {
      for (const procedure of upward.procedures)
        pruneSignature(procedure, upward.callsTo(procedure))
    })
  }

  #run<Result>(name: PassName, procedure: Procedure, pass: (subject: Procedure) => Result): Result {
    return this.#runPass(
      name,
      () => [procedure],
      () => pass(procedure),
    )
  }

  #runOnAll(name: PassName, pass: (graph: CallGraph) => void): void {
    const graph = new CallGraph(this.#roots)
    this.#runPass(
      name,
      () => graph.procedures,
      () => pass(graph),
    )
  }
}
