import type { Shapes } from '@nandpack/check'
import { KBD, SCREEN, STATIC_BASE } from '@nandpack/core'
import { INPUT_COUNT, INPUTS, SHARED } from '../case.ts'
import type { Code, Scope, Signature } from './scope.ts'
import { WILD_EXPRESSIONS } from './wild.ts'

export const COMPARISONS = ['lt', 'gt', 'eq', 'lt', 'gt']
const OPERATORS = ['add', 'sub', 'and', 'or', 'add', 'sub']
const MASKS = [1, 3, 7, 15, 255, 16383, 32767]

/** Indexes near and far, since translators reach them in different ways. */
export const field = ({ random }: Scope): number => random.pick([0, 0, 0, 1, 1, 2, 3, 4, 7])

/** A place, such as `local 2`, that may be given any value. */
export function variable(scope: Scope): string {
  const { random } = scope
  if (scope.dares('shared temps') && random.chance(0.3)) return `temp ${random.between(0, 7)}`
  if (scope.dares('inherited pointers') && random.chance(0.3)) {
    return `${random.pick(['this', 'that'])} ${field(scope)}`
  }
  if (scope.hasThis && random.chance(0.3)) return `this ${field(scope)}`
  if (scope.numbers.length > 0 && random.chance(0.8)) return random.pick(scope.numbers)
  return `static ${random.pick([0, 0, 1, 1, 2, 3, 9])}`
}

export function read(scope: Scope): Code {
  const counter = scope.counters.length > 0 && scope.random.chance(0.35)
  return `push ${counter ? scope.random.pick(scope.counters) : variable(scope)}`
}

export const literal = ({ random }: Scope): Code => `#${random.value()}`

export const input = ({ random }: Scope): Code =>
  `push constant ${INPUTS + random.between(0, INPUT_COUNT - 1)}, pop pointer 1, push that 0`

export function key(scope: Scope): Code {
  const index = scope.dares('inherited pointers') ? 7 : 0
  return `push constant ${KBD - index}, pop pointer 1, push that ${index}`
}

/** An address with eight usable cells after it. */
export function address(scope: Scope): Code {
  const { random } = scope
  if (scope.pointers.length > 0 && random.chance(0.5)) return `push ${random.pick(scope.pointers)}`
  let base = SHARED + random.between(0, 8)
  if (random.liking('screen pointers') && random.chance(0.2)) base = SCREEN + random.between(0, 4)
  if (scope.dares('pointers to statics') && random.chance(0.5)) base = STATIC_BASE
  if (random.chance(0.5)) return `push constant ${base}`
  const offset = `${deeper(scope)}, push constant ${random.pick([1, 3, 7])}, and`
  return random.pick([
    `push constant ${base}, ${offset}, add`,
    `${offset}, push constant ${base}, add`,
  ])
}

/** `depth` stands for the callee's depth parameter, where the caller is of its recursion. */
export function call(scope: Scope, callee: Signature, depth?: Code): Code {
  const { random } = scope
  const constants = random.chance(0.1 * random.liking('constant arguments'))
  const values = callee.parameters.map((kind) => {
    if (kind === 'pointer') return address(scope)
    if (kind === 'number') return constants ? literal(scope) : deeper(scope)
    if (depth) return depth
    if (random.chance(0.6)) return `push constant ${random.between(1, callee.deepest)}`
    return `${deeper(scope)}, push constant ${callee.deepest}, and`
  })
  if (!callee.exact && scope.dares('spare arguments')) {
    values.push(...random.several(0, 2, () => deeper(scope)))
  }
  callee.called = true
  if (!depth) scope.spend(callee.cost)
  return `${values.join()}, call ${callee.name} ${values.length}`
}

export function anyCall(scope: Scope): Code | undefined {
  const callees = scope.world.callable.filter(({ cost }) => scope.affords(cost))
  return callees.length > 0 ? call(scope, scope.random.pick(callees)) : undefined
}

function comparison(scope: Scope): Code {
  const { random } = scope
  const sides = [deeper(scope), random.chance(0.5) ? literal(scope) : deeper(scope)]
  if (random.chance(0.25)) sides.reverse()
  return `${sides.join()}, ${random.pick(COMPARISONS)}`
}

export function condition(scope: Scope): Code {
  const { random } = scope
  const kind = random.fraction()
  if (kind < 0.5) return comparison(scope)
  if (kind < 0.62) return `${condition(scope)}, not`
  if (kind < 0.74) return `${condition(scope)}, ${comparison(scope)}, ${random.pick(['and', 'or'])}`
  if (kind > 0.82) return deeper(scope)
  const subject = read(scope)
  return `${subject}, ${literal(scope)}, gt, ${subject}, ${literal(scope)}, lt, and`
}

const EXPRESSIONS: Shapes<Scope, Code | undefined> = {
  binary: [6, (scope) => `${deeper(scope)}, ${deeper(scope)}, ${scope.random.pick(OPERATORS)}`],
  offset: [3, (scope) => `${deeper(scope)}, ${literal(scope)}, ${scope.random.pick(OPERATORS)}`],
  unary: [2, (scope) => `${deeper(scope)}, ${scope.random.pick(['neg', 'not'])}`],
  comparison: [3, comparison],
  condition: [1, condition],
  masked: [2, (scope) => `${deeper(scope)}, push constant ${scope.random.pick(MASKS)}, and`],
  'same operands': [
    1,
    (scope) => {
      const value = read(scope)
      return `${value}, ${value}, ${scope.random.pick([...OPERATORS, ...COMPARISONS])}`
    },
  ],
  element: [2, (scope) => `${address(scope)}, pop pointer 1, push that ${field(scope)}`],
  call: [4, anyCall],
  key: [0.5, key],
}

function leaf(scope: Scope): Code {
  const kind = scope.random.fraction()
  if (kind < 0.3 && scope.random.liking('keys everywhere', 0.1)) return key(scope)
  if (kind < 0.6) return read(scope)
  return kind < 0.85 ? literal(scope) : input(scope)
}

/** An operand of something else: the deeper it lies, the likelier it is to be simple. */
export function deeper(scope: Scope): Code {
  return scope.within(1, () => expression(scope))
}

export function expression(scope: Scope): Code {
  const { random, world } = scope
  scope.spend(2)
  if (!random.chance(1.6 / (2 + scope.nesting ** 1.5))) return leaf(scope)
  const wild = world.wild && random.chance(0.2)
  const shaped = wild ? random.shape(WILD_EXPRESSIONS, scope, 0.25) : undefined
  return shaped ?? random.shape(EXPRESSIONS, scope, 0.8) ?? leaf(scope)
}
