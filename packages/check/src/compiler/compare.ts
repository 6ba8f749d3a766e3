import { ENTRY, MAIN } from '@nandpack/core'
import type { VmModule } from '@nandpack/vm'
import { Heap } from './host-os.ts'
import { type Event, Run, type Shared } from './run.ts'

/** Of our own code. A game never ends. */
const MOST_STEPS = 300_000
/** How many more steps than ours their code may take to do one thing. */
const SLOWNESS = 20
const SPARE_STEPS = 20_000

/** The order in which the book's `Sys.init` starts them. */
const INITS = ['Memory', 'Math', 'Screen', 'Output', 'Keyboard'].map((name) => `${name}.init`)

export interface Difference {
  expected: Event
  /** Undefined if their code goes on and on. */
  actual: Event | undefined
}

export interface Comparison {
  /** How many events agreed. */
  agreed: number
  difference?: Difference
  /** Why it stopped before the program's end, if it did. */
  cutShort?: string
}

export interface ComparisonOptions {
  /** Stop at a condition that is neither true nor false. */
  wantsTruthValues?: boolean
  /** The function to run, in place of the program. */
  entry?: string
}

function sharedBy(ours: VmModule[], entry: string | undefined): Shared {
  const functions: Shared['functions'] = new Map()
  for (const { names } of ours) {
    for (const [name, declared] of names?.functions ?? []) {
      functions.set(name, { ...declared, fields: names?.fields.length ?? 0 })
    }
  }
  const inits = INITS.filter((name) => functions.has(name))
  // Classes with no program get each function called once, with small numbers.
  const others = [...functions].flatMap(([name, { kind }]) => (kind === 'method' ? [] : name))
  const program = functions.has(MAIN) ? [...inits, MAIN] : new Set([...inits, ...others])
  const entries = entry ? [entry] : functions.has(ENTRY) && functions.has(MAIN) ? [ENTRY] : program
  const calls = [...entries].map((name) => {
    const pushes =
      functions.get(name)?.arguments.map((_, index) => `push constant ${index + 2}\n`) ?? []
    return `${pushes.join('')}call ${name} ${pushes.length}\npop temp 0\n`
  })
  return { driver: calls.join(''), functions, heap: new Heap() }
}

/** Whether it is the allocation with which a constructor begins. */
export function makesObject({ kind, at }: Event, ours: VmModule[]): boolean {
  const { commands, names } = ours[at.module] ?? {}
  const isEarly = commands?.[at.index - 2]?.op === 'function'
  return (
    kind === 'allocate' && isEarly && names?.functions.get(at.owner ?? '')?.kind === 'constructor'
  )
}

/** Runs our code and theirs in step, until they do different things. */
export function compare(
  ours: VmModule[],
  theirs: VmModule[],
  { wantsTruthValues, entry }: ComparisonOptions = {},
): Comparison {
  const shared = sharedBy(ours, entry)
  const [ourRun, theirRun] = [new Run(ours, shared), new Run(theirs, shared)]
  for (let agreed = 0; ; agreed++) {
    const before = ourRun.steps
    const expected = ourRun.next(MOST_STEPS - before - agreed)
    if (!expected) return { agreed, cutShort: 'it goes on' }
    if (expected.kind === 'fault') return { agreed, cutShort: `it ${expected.name}` }
    if (wantsTruthValues && ourRun.hasOddCondition)
      return { agreed, cutShort: 'a condition is a number' }
    const actual = theirRun.next((ourRun.steps - before) * SLOWNESS + SPARE_STEPS)
    const agrees =
      actual?.kind === expected.kind &&
      actual.name === expected.name &&
      (makesObject(expected, ours)
        ? Number(actual.values[0]) >= Number(expected.values[0])
        : actual.values.length === expected.values.length &&
          actual.values.every((value, index) => value === expected.values[index]))
    if (!agrees) return { agreed, difference: { expected, actual } }
    if (expected.kind === 'end') return { agreed }
  }
}
