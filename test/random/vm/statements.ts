import type { Shapes } from '@nandpack/check'
import { SCREEN } from '@nandpack/core'
import {
  address,
  anyCall,
  call,
  condition,
  expression,
  field,
  literal,
  read,
  variable,
} from './expressions.ts'
import { vary } from './finish.ts'
import { countedLoop, openLoop } from './loops.ts'
import { boundedComparison, foregoneTest, guardedComparisons, setAside } from './probes.ts'
import type { Code, Scope } from './scope.ts'
import { table } from './tables.ts'
import { WILD_STATEMENTS } from './wild.ts'

const RESULTS = 3000

/** An array element's assignment, as Jack compilers write it. */
export const store = (place: Code, value: Code): Code =>
  `${place}, ${value}, pop temp 0, pop pointer 1, push temp 0, pop that 0`

/** Puts a value where every mode has to leave it: mostly the screen, where each write counts. */
export function show(scope: Scope, value: Code): Code {
  const { random, world } = scope
  const place = `push constant ${(random.chance(0.8) ? SCREEN : RESULTS) + (world.results++ % 999)}`
  return random.chance(0.3) ? store(place, value) : `${value}, ${place}, pop pointer 1, pop that 0`
}

export function branch(scope: Scope, test: Code, then: Code, otherwise = ''): Code {
  const [yes, no, end] = [scope.label(), scope.label(), scope.label()]
  const arms = `${then}, goto ${end}, label ${no}, ${otherwise}, label ${end}`
  const forms = [
    `${test}, if-goto ${yes}, goto ${no}, label ${yes}, ${arms}`,
    `${test}, not, if-goto ${no}, ${arms}`,
    `${test}, if-goto ${yes}, ${otherwise}, goto ${end}, label ${yes}, ${then}, label ${end}`,
  ]
  if (!otherwise) forms.push(`${test}, not, if-goto ${end}, ${then}, label ${end}`)
  return scope.random.pick(forms)
}

/** One statement several times over, with other constants. */
function run(scope: Scope): Code | undefined {
  const { random } = scope
  const times = random.pick([3, 5, 8, 12, 6 * scope.world.size])
  if (!scope.affords(times * 10)) return undefined
  const callees = scope.world.callable.filter(
    ({ cost, parameters }) => scope.affords(cost * times) && !parameters.includes('depth'),
  )
  const repeat = (code: Code): Code =>
    random.several(times, times, () => vary(scope, code, 0.8)).join()
  if (callees.length > 0 && random.chance(0.6)) {
    const callee = random.pick(callees)
    callee.called = true
    scope.spend(callee.cost * times)
    const { name, parameters } = callee
    const values = parameters.map((kind) =>
      kind === 'pointer' ? address(scope) : random.chance(0.9) ? literal(scope) : read(scope),
    )
    const rest = `${values.slice(1).join()}, call ${name} ${values.length}`
    if (parameters[0] === 'number' && random.chance(0.5)) {
      return show(scope, `${values[0]}, ${repeat(rest)}`)
    }
    return repeat(`${values[0] ?? ''}, ${rest}, pop temp 0`)
  }
  return repeat(scope.within(times, () => statement(scope)))
}

const STATEMENTS: Shapes<Scope, Code | undefined> = {
  assignment: [6, (scope) => `${expression(scope)}, pop ${variable(scope)}`],
  update: [
    3,
    (scope) => {
      const { random } = scope
      const place = variable(scope)
      const amount = random.chance(0.5) ? '#1' : expression(scope)
      return `push ${place}, ${amount}, ${random.pick(['add', 'sub', 'and', 'or'])}, pop ${place}`
    },
  ],
  store: [2, (scope) => store(address(scope), expression(scope))],
  'direct store': [
    1,
    (scope) => `${expression(scope)}, ${address(scope)}, pop pointer 1, pop that ${field(scope)}`,
  ],
  'new this': [0.5, (scope) => (scope.hasThis ? `${address(scope)}, pop pointer 0` : undefined)],
  do: [3, (scope) => `${anyCall(scope) ?? expression(scope)}, pop temp 0`],
  if: [3, (scope) => branch(scope, condition(scope), block(scope, 2))],
  'if else': [2, (scope) => branch(scope, condition(scope), block(scope, 2), block(scope, 2))],
  'same tails': [
    1,
    (scope) => {
      const tail = block(scope, 2)
      const arm = (share: number): Code => `${block(scope, 1)}, ${vary(scope, tail, share)}`
      return branch(scope, condition(scope), arm(0), arm(0.2))
    },
  ],
  echo: [
    1,
    (scope) => {
      // Sequences that recur here and there, whole or in part, invite outlining.
      const sequence = scope.within(4, () => block(scope, 2))
      const again = (): Code => `${vary(scope, sequence, 0.1)}, ${show(scope, read(scope))}`
      return scope.random.several(2, 4, again).join()
    },
  ],
  'guarded comparisons': [3, guardedComparisons],
  'bounded comparison': [1.5, (scope) => show(scope, boundedComparison(scope))],
  'set aside': [2, setAside],
  'foregone test': [0.5, foregoneTest],
  'counted loop': [2, countedLoop],
  'open loop': [1, openLoop],
  run: [0.6, run],
  'early return': [
    1,
    (scope) =>
      scope.mayReturn ? branch(scope, condition(scope), `${expression(scope)}, return`) : undefined,
  ],
  break: [
    2,
    (scope) =>
      scope.exits.length > 0
        ? `${condition(scope)}, if-goto ${scope.random.pick(scope.exits)}`
        : undefined,
  ],
  'give up': [
    0.7,
    (scope) => {
      const { neverReturning } = scope.world
      const { random } = scope
      const isUndefined = random.liking('undefined functions', 0.1) && random.chance(0.5)
      if (neverReturning.length === 0 && !isUndefined) return undefined
      const last = isUndefined
        ? `${read(scope)}, call No.such 1`
        : call(scope, random.pick(neverReturning))
      const skip = scope.label()
      return `${read(scope)}, push constant 7, and, push constant 5, sub, if-goto ${skip},
        ${last}, pop temp 0, label ${skip}`
    },
  ],
}

export function statement(scope: Scope): Code {
  const { random, world } = scope
  scope.spend(4)
  if (world.tables > 0 && scope.repeats < 5 && scope.nesting < 2 && random.chance(0.4)) {
    world.tables--
    return table(scope)
  }
  if (scope.nesting > 3 || random.chance(0.2)) {
    const value = expression(scope)
    return random.chance(0.6) ? show(scope, value) : `${value}, pop ${variable(scope)}`
  }
  const wild = world.wild && random.chance(0.3)
  const shaped = wild ? random.shape(WILD_STATEMENTS, scope, 0.2) : undefined
  return shaped ?? random.shape(STATEMENTS, scope) ?? show(scope, expression(scope))
}

export function block(scope: Scope, most: number): Code {
  const count = Math.min(most, scope.world.size)
  return scope.within(1, () => scope.random.several(1, count, () => statement(scope)).join())
}
