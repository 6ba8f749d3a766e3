import { ENTRY, HEAP_BASE, type InlinedCall, NONE } from '@nandpack/core'
import type { Fragment } from '../codegen/fragment.ts'
import type { Procedure } from '../ir/procedure.ts'
import { overfillsJumpTable } from '../link/jump-table.ts'
import { added, layOut, type Piece, translatedPieces } from '../link/layout.ts'
import type { Generated } from '../link/link.ts'
import type { Plan } from '../link/plan.ts'
import { addressesByFile, type Statics } from '../link/statics.ts'
import { OBSTACLES, type Obstacle } from '../problems.ts'
import { CallGraph } from './analysis/call-graph.ts'
import { findFrameAccesses } from './analysis/frame-accesses.ts'
import { CellArea } from './backend/cell-area.ts'
import { generate } from './backend/generate.ts'
import { namedAddresses } from './backend/named-addresses.ts'
import { COST_MODELS, type CostModel } from './cost-model.ts'
import { Improver } from './improve.ts'
import { warnOfFunctions, warnOfProgram } from './left-as-standard.ts'
import { findAddressBases } from './lift/address-bases.ts'
import { type BookFrames, chooseBookFrames } from './lift/book-frames.ts'
import { adapterFor, startRomWith } from './lift/entry.ts'
import { findFixedStatics } from './lift/fixed-statics.ts'
import { FrameUsers } from './lift/frame-users.ts'
import { type VmFunction, vmFunctions } from './lift/functions.ts'
import { lift } from './lift/lift.ts'
import { packRuns } from './packing/pack-runs.ts'
import { type RunPass, runUnobserved } from './pass.ts'

/** Each attempt that finds code addressing frames starts again with that code left as it is. */
const MOST_ATTEMPTS = 4
/** Cells may take the upper half of the stack's area. */
const LOWEST_CELL = HEAP_BASE / 2

/** The whole program, optimised as far as it can be, with warnings about the rest. */
export function optimize(
  plan: Plan,
  statics: Statics,
  mode: 'speed' | 'size',
  runPass: RunPass = runUnobserved,
): Generated {
  const leave = (obstacle: Obstacle): Generated => ({
    pieces: translatedPieces(plan),
    warnings: warnOfProgram(plan, obstacle),
  })
  if (plan.kept.length === 0) return { pieces: translatedPieces(plan) }
  if (plan.start === 'open') return leave(OBSTACLES.noEntry())
  const model = COST_MODELS[mode]
  const addresses = addressesByFile(statics, plan.units.length)
  // Sharing takes jump targets, of which a program that does not fit the ROM has only so many.
  for (const tried of model.shares ? [model, { ...model, shares: false }] : [model]) {
    const improved = improveProgram(plan, addresses, tried, runPass)
    if (!improved) return leave(OBSTACLES.manyFrameUsers())
    const generated = generateProgram(plan, improved, tried, runPass)
    if (improved.cells.floor < LOWEST_CELL) return leave(OBSTACLES.noRoomForCells(LOWEST_CELL))
    if (hasJumpTargetsFor(generated.pieces)) return generated
  }
  return leave(OBSTACLES.manyJumpTargets())
}

function hasJumpTargetsFor(pieces: Piece[]): boolean {
  const placed = layOut(pieces, 'standard')
  return placed !== undefined && !overfillsJumpTable(placed)
}

/** A program whose IR is ready for the backend. */
interface Improved {
  entry: VmFunction
  book: BookFrames
  /** The procedures that are called with the book's frame, and the adapter of each. */
  entered: Procedure[]
  adapters: Procedure[]
  inlinedCalls: InlinedCall[]
  cells: CellArea
}

/** Undefined where every attempt finds more code that addresses frames. */
function improveProgram(
  plan: Plan,
  statics: Map<number, number>[],
  model: CostModel,
  runPass: RunPass,
): Improved | undefined {
  const functions = vmFunctions(plan)
  const fixedStatics = findFixedStatics(functions.values(), statics)
  const bases = findAddressBases(functions.values())
  const frameUsers = new FrameUsers(functions)
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const book = chooseBookFrames(functions, plan.start, frameUsers)
    const { registers } = book
    const entered = lift(enteredFrom(book.all, functions), {
      functions,
      registers,
      statics,
      units: plan.units,
    })
    const adapters = entered.map(adapterFor)
    const addressesFrames = (inlinedCalls: InlinedCall[]): boolean =>
      frameUsers.add(findFrameAccesses(new CallGraph(adapters), fixedStatics, bases), inlinedCalls)

    // Inlining brings some addresses to light, and copying loop tests hides the bounds of others.
    const improver = new Improver(adapters, model, runPass)
    improver.prepare()
    if (addressesFrames([])) continue
    const inlinedCalls = improver.improve()
    if (addressesFrames(inlinedCalls)) continue

    const cells = new CellArea(namedAddresses(frameUsers.accessed, bases.constants, book.all))
    return {
      entry: functions.get(ENTRY) as VmFunction,
      book,
      entered,
      adapters,
      inlinedCalls,
      cells,
    }
  }
  return undefined
}

function generateProgram(
  plan: Plan,
  { entry, book, entered, adapters, inlinedCalls, cells }: Improved,
  model: CostModel,
  runPass: RunPass,
): Generated {
  const [first] = entered
  const startsRom =
    first?.name === ENTRY && book.all.size === 0 && canStartRom(first, new CallGraph(adapters))
  if (startsRom) startRomWith(first, entry.loops > 0)
  const roots = startsRom ? [first] : adapters
  if (model.shares) {
    runPass(
      'packRuns',
      () => new CallGraph(roots).procedures,
      () => packRuns(new CallGraph(roots)),
    )
  }
  const fragment = generate(roots, model, cells, runPass)
  const kept = new Set([...book.all].map(({ linked }) => linked))
  const translated = { ...plan, kept: plan.kept.filter((linked) => kept.has(linked)) }
  const pieces = startsRom
    ? [added(fragment)]
    : [...translatedPieces(translated), adaptedPiece(fragment, entered)]
  return { pieces, inlinedCalls, stackLimit: cells.floor, warnings: warnOfFunctions(plan, book) }
}

/** The optimised functions that the bootstrap or a function with the book's frame calls. */
function enteredFrom(book: Set<VmFunction>, functions: Map<string, VmFunction>): string[] {
  const called = [...book].flatMap(({ callees }) => [...callees])
  const all = new Set([functions.get(ENTRY) as VmFunction, ...called])
  return [...all].filter((one) => !book.has(one)).map(({ name }) => name)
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
