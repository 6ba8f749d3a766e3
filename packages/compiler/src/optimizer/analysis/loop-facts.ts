import { redirect } from '../../ir/copy.ts'
import type { Expression } from '../../ir/expression.ts'
import { isExposed, isVolatile } from '../../ir/inspect.ts'
import {
  type Block,
  definedBy,
  jumpTo,
  type Procedure,
  type Statement,
  writesMemory,
} from '../../ir/procedure.ts'
import { forEachVariable } from '../../ir/variables.ts'
import { findLoops, incrementOf, isCounted, type Loop, leaves, statementsOf } from './loops.ts'
import { mayChange } from './writes.ts'

/** The loops that are entered only at their headers, each before those inside it. */
export function naturalLoops(procedure: Procedure, loops = findLoops(procedure)): Loop[] {
  return loops.filter(({ blocks, header }) =>
    procedure.blocks.every(
      (block) =>
        blocks.has(block) || block.exit.successors.every((to) => to === header || !blocks.has(to)),
    ),
  )
}

/** The natural loops that have none inside them. */
export function innermostLoops(procedure: Procedure, loops: Loop[]): Loop[] {
  const outer = new Set(loops.map(({ parent }) => parent))
  return naturalLoops(
    procedure,
    loops.filter((loop) => !outer.has(loop)),
  )
}

/** Puts an empty block on every way into the loop. */
export function addPreheader(procedure: Procedure, { blocks, header, parent }: Loop): Block {
  const preheader: Block = { statements: [], exit: jumpTo(header, header.exit.source) }
  redirect(
    procedure.blocks.filter((block) => !blocks.has(block)),
    header,
    preheader,
  )
  procedure.blocks.splice(procedure.blocks.indexOf(header), 0, preheader)
  for (let outer = parent; outer; outer = outer.parent) outer.blocks.add(preheader)
  return preheader
}

/** What changes in a natural loop, and what does not. */
export class LoopFacts {
  /** The statements of the loop that set each variable. */
  readonly definitions = new Map<number, Statement[]>()
  /** The blocks that every complete pass runs, in order. */
  readonly spine: Block[] = []
  /** Those of them that run before the loop can be left. */
  readonly certain = new Set<Block>()
  readonly #stores: Statement[]
  readonly #isCounted: boolean

  constructor(loop: Loop) {
    const statements = statementsOf(loop)
    for (const statement of statements) {
      const defined = definedBy(statement)
      if (defined >= 0 && !this.definitions.get(defined)?.push(statement))
        this.definitions.set(defined, [statement])
    }
    this.#stores = statements.filter(writesMemory)
    this.#isCounted = isCounted(loop)

    const blocks = [...loop.blocks]
    const positions = new Map(blocks.map((block, position) => [block, position]))
    let [farthest, mayHaveLeft] = [0, false]
    blocks.forEach((block, position) => {
      if (farthest <= position) this.spine.push(block)
      if (farthest <= position && !mayHaveLeft) this.certain.add(block)
      mayHaveLeft ||= leaves(block, loop)
      for (const successor of block.exit.successors) {
        const target = successor === loop.header ? blocks.length : (positions.get(successor) ?? 0)
        farthest = Math.max(farthest, target)
      }
    })
  }

  /** A loop that does not count may be waiting for RAM to change, so there no read is invariant. */
  isInvariant(expression: Expression): boolean {
    let isSet = false
    forEachVariable(expression, (variable) => {
      isSet ||= this.definitions.has(variable)
    })
    if (isSet || isVolatile(expression)) return false
    if (!isExposed(expression)) return true
    return this.#isCounted && !this.#stores.some((store) => mayChange(store, expression))
  }

  /** Whether the loop changes the variable only by adding constants. */
  isCounter(expression: Expression): boolean {
    if (expression.kind !== 'variable') return false
    return (
      this.definitions.get(expression.value)?.every((one) => incrementOf(one) !== undefined) ??
      false
    )
  }
}
