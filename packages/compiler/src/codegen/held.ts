/** What a register is known to hold. Lists are shared, so none is ever changed. */
import { type Expression, HAS_LOAD, HAS_POINTER, IS_EXPOSED, type Place } from '../ir/expression.ts'
import { baseOf, mentions, same } from '../ir/inspect.ts'

/** Expressions that all have the register's value. */
export type Held = readonly Expression[]

export const NOTHING: Held = []

/** Farther than any two words are apart. A small integer is quicker to work with than Infinity. */
export const FAR = 1 << 20

/** How much `expression` exceeds the register by, or `FAR` where that is not known. */
export function offsetFrom(held: Held, expression: Expression): number {
  for (let index = 0; index < held.length; index++) {
    const known = held[index]
    if (known.baseHash !== expression.baseHash) continue
    if (known === expression) return 0
    if (
      known.baseHash === 0 ||
      same(baseOf(known) as Expression, baseOf(expression) as Expression)
    ) {
      return ((expression.offset - known.offset) << 16) >> 16
    }
  }
  return FAR
}

export function isChangedByStore(expression: Expression, place: Place): boolean {
  const { traits } = expression
  if (place.kind === 'load')
    return (traits & (place.reach === 'frame' ? HAS_LOAD : IS_EXPOSED)) !== 0
  if (traits & HAS_POINTER && place.traits & IS_EXPOSED) return true
  return expression.baseHash !== 0 && mentions(expression, place)
}

export function afterStore(held: Held, place: Place): Held {
  for (let index = 0; index < held.length; index++) {
    if (!isChangedByStore(held[index], place)) continue
    return held.length === 1 ? NOTHING : held.filter((known) => !isChangedByStore(known, place))
  }
  return held
}

/** What holds on both of two ways to a label. */
export function meet(earlier: Held | undefined, now: Held): Held {
  return earlier?.filter((known) => offsetFrom(now, known) === 0) ?? now
}
