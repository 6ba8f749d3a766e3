import { EDGES } from '@nandpack/check'
import { address, COMPARISONS, expression, input, key, literal, read } from './expressions.ts'
import type { Code, Scope } from './scope.ts'
import { block, branch, show, store } from './statements.ts'

/** One of a few neighbouring values, often up against an end of the word or the middle of it. */
function bounded(scope: Scope): Code {
  const { random } = scope
  const mask = random.pick([1, 1, 3])
  const base = random.chance(0.5)
    ? random.pick([0, 32767, -32768, 16384, -16384])
    : random.pick(EDGES)
  const low = Math.max(-32768, base - random.pick([0, 0, 1, mask, mask]))
  return `${input(scope)}, push constant ${mask}, and, #${low}, add`
}

export const boundedComparison = (scope: Scope): Code =>
  `${bounded(scope)}, ${bounded(scope)}, ${scope.random.pick(COMPARISONS)}`

/** Comparisons that what a guard has shown of a variable decides, or very nearly decides. */
export function guardedComparisons(scope: Scope): Code {
  const { random } = scope
  const place = scope.fresh()
  const subject = `push ${place}`
  const derived = (): Code =>
    random.pick([
      subject,
      subject,
      `${subject}, ${random.pick(['neg', 'not'])}`,
      `${subject}, ${literal(scope)}, ${random.pick(['add', 'sub'])}`,
      `${subject}, ${literal(scope)}, ${random.pick(['add', 'sub', 'and', 'or'])}`,
      `${subject}, ${subject}, add`,
      `${read(scope)}, ${subject}, sub`,
    ])
  const compare = (): Code => {
    const sides = [derived(), random.pick([literal, literal, literal, read, bounded])(scope)]
    return `${(random.chance(0.7) ? sides : sides.reverse()).join()}, ${random.pick(COMPARISONS)}`
  }
  const arm = (): Code => `${random.chance(0.2) ? block(scope, 1) : ''}, ${show(scope, compare())}`
  const inner = random.chance(0.4) ? branch(scope, compare(), arm(), arm()) : arm()
  const start = random.pick([input, input, read, bounded])(scope)
  return `${start}, pop ${place}, ${branch(scope, compare(), inner, arm())}`
}

/** Values that are set aside and then used once, in another order: tempting to move to their use. */
export function setAside(scope: Scope): Code {
  const { random } = scope
  const places = random.several(2, 3, () => scope.fresh())
  const value = (): Code => random.pick([key, key, read, expression])(scope)
  const between = (): Code => (random.chance(0.25) ? block(scope, 1) : '')
  const stores = places.map((place) => `${value()}, pop ${place}, ${between()}`)
  const uses = places.map((place) => `push ${place}`)
  if (random.chance(0.5)) uses.reverse()
  if (random.chance(0.5)) uses.splice(random.between(0, uses.length), 0, value())
  const [first, ...rest] = uses
  const folded = rest.reduce((left, right) => `${left}, ${right}, sub`)
  const use = random.pick([
    () => show(scope, `${first}, ${folded}, sub`),
    () => `${show(scope, first)}, ${show(scope, folded)}`,
    () => store(`${first}, push constant 7, and, ${address(scope)}, add`, folded),
    () => branch(scope, `${first}, ${folded}, lt`, block(scope, 1)),
  ])()
  return `${stores.join()}, ${use}`
}

/** A test whose outcome is plain to see, but which reads the keyboard all the same. */
export function foregoneTest(scope: Scope): Code {
  const { random } = scope
  const test = `${key(scope)}, push constant 7, and, ${random.pick(['#9, lt', '#0, lt', '#8, eq'])}`
  const before = branch(scope, read(scope), block(scope, 1))
  return `${before}, ${branch(scope, test, block(scope, 1))}`
}
