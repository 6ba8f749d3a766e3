import { ENTRY, HEAP_BASE, type InlinedCall, NONE } from '@nandpack/core'
import { OS_SOURCES } from '@nandpack/os'
import type { Fragment } from '../codegen/fragment.ts'
import type { Procedure } from '../ir/procedure.ts'
import type { Range } from '../ir/range.ts'
import { overfillsJumpTable } from '../link/jump-table.ts'
import { added, layOut, type Piece, translatedPieces } from '../link/layout.ts'
import type { Generated } from '../link/link.ts'
import type { Plan } from '../link/plan.ts'
import { addressesByFile, type Statics } from '../link/statics.ts'
import { CallGraph } from './analysis/call-graph.ts'
import { type FrameAccess, findFrameAccesses } from './analysis/frame-accesses.ts'
import { CellArea } from './backend/cell-area.ts'
import { generate } from './backend/generate.ts'
import { namedAddresses } from './backend/named-addresses.ts'
import { COST_MODELS, type CostModel } from './cost-model.ts'
import { improve, prepare } from './improve.ts'
import { findAddressBases } from './lift/address-bases.ts'
import { chooseBookFrames, type FrameUsers } from './lift/book-frames.ts'
import { adapterFor, startRomWith } from './lift/entry.ts'
import { findFixedStatics } from './lift/fixed-statics.ts'
import { type VmFunction, vmFunctions } from './lift/functions.ts'
import { lift } from './lift/lift.ts'
import { packRuns } from './packing/pack-runs.ts'

/** Each attempt that finds code addressing frames starts again with that code left as it is. */
const MOST_ATTEMPTS = 4
/** Cells may take the upper half of the stack's area. */
const LOWEST_CELL = HEAP_BASE / 2

/** The whole program, optimised. Undefined where it has to be left as the translator made it. */
export function optimize(
  plan: Plan,
  statics: Statics,
  mode: 'speed' | 'size',
): Generated | undefined {
  if (plan.start === 'open' || plan.kept.length === 0) return undefined
  const model = COST_MODELS[mode]
  // Sharing takes jump targets, of which a program that does not fit the ROM has only so many.
  for (const tried of model.shares ? [model, { ...model, shares: false }] : [model]) {
    const generated = optimizeFor(tried, plan, statics)
    if (!generated || hasJumpTargetsFor(generated.pieces)) return generated
  }
  return undefined
}

function hasJumpTargetsFor(pieces: Piece[]): boolean {
  const placed = layOut(pieces, 'standard')
  return placed !== undefined && !overfillsJumpTable(placed)
}

function optimizeFor(model: CostModel, plan: Plan, allocated: Statics): Generated | undefined {
  const functions = vmFunctions(plan)
  const statics = addressesByFile(allocated, plan.units.length)
  const fixedStatics = findFixedStatics(functions.values(), statics)
  const bases = findAddressBases(functions.values())
  const frameUsers: FrameUsers = { direct: new Set(), through: new Set() }
  let accessed: Range[] = []
  const findsFrameUsers = (roots: Procedure[], inlinedCalls: InlinedCall[]): boolean => {
    const { certain, straddling } = findFrameAccesses(new CallGraph(roots), fixedStatics, bases)
    accessed = [...accessed, ...straddling, ...certain.map(({ addresses }) => addresses)]
    noteFrameUsers(certain, inlinedCalls, frameUsers)
    return certain.length > 0
  }
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const book = chooseBookFrames(functions, plan.start, frameUsers)
    const entered = lift(enteredFrom(book.all, functions), {
      functions,
      registers: book.registers,
      statics,
      delayFile: plan.units.findIndex(({ isOs, text }) => isOs && text === OS_SOURCES['Sys.jack']),
    })
    const adapters = entered.map(adapterFor)
    // Inlining brings some addresses to light, and turning loops round hides the bounds of others.
    prepare(adapters, model)
    if (findsFrameUsers(adapters, [])) continue
    const inlinedCalls = improve(adapters, model)
    if (findsFrameUsers(adapters, inlinedCalls)) continue

    const graph = new CallGraph(adapters)
    const [first] = entered
    const startsRom = first?.name === ENTRY && book.all.size === 0 && canStartRom(first, graph)
    if (startsRom) startRomWith(first, (functions.get(ENTRY) as VmFunction).loops > 0)
    const roots = startsRom ? [first] : adapters
    if (model.shares) packRuns(new CallGraph(roots))
    const cells = new CellArea(namedAddresses(accessed, bases.constants, book.all))
    const fragment = generate(roots, model, cells)
    if (cells.floor < LOWEST_CELL) return undefined
    const kept = new Set([...book.all].map(({ linked }) => linked))
    const translated = { ...plan, kept: plan.kept.filter((linked) => kept.has(linked)) }
    const pieces = startsRom
      ? [added(fragment)]
      : [...translatedPieces(translated), adaptedPiece(fragment, entered)]
    return { pieces, inlinedCalls, stackLimit: cells.floor }
  }
  return undefined
}

/** The optimised functions that the bootstrap or a function with the book's frame calls. */
function enteredFrom(book: Set<VmFunction>, functions: Map<string, VmFunction>): string[] {
  const called = [...book].flatMap(({ callees }) => [...callees])
  const all = new Set([functions.get(ENTRY) as VmFunction, ...called])
  return [...all].filter((one) => !book.has(one)).map(({ name }) => name)
}

function noteFrameUsers(
  accesses: FrameAccess[],
  inlinedCalls: InlinedCall[],
  { direct, through }: FrameUsers,
): void {
  for (const { path } of accesses) {
    path.forEach(({ procedure, step }, depth) => {
      ;(depth === 0 ? direct : through).add(procedure.name)
      for (let at = step.source.inlinedCall; at !== NONE; at = inlinedCalls[at].parent)
        through.add(inlinedCalls[at].callee)
    })
  }
}

function canStartRom(init: Procedure, graph: CallGraph): boolean {
  return !!init.neverReturns && graph.callsTo(init).length === 1
}

/** The adapters stand first in the fragment, in the order of the functions that they enter. */
function adaptedPiece(fragment: Fragment, entered: Procedure[]): Piece {
  const entries = entered.map(({ name }, index): [string, number] => [
    name,
    fragment.functions[index].address,
  ])
  return { fragment, file: NONE, entries }
}
