import { quote } from '@nandpack/core'

const MOST_LISTED = 5

/** As `Game.score` ends in `score`, and `Main.sum$BASE` in `BASE`. */
export const endsInName = (full: string, name: string): boolean =>
  full.endsWith(`.${name}`) || full.endsWith(`$${name}`)

/** The one of `names` that is `name` or ends in it. Throws a `RangeError` where several do. */
export function completeName(name: string, names: Iterable<string>): string | undefined {
  const all = new Set(names)
  if (all.has(name)) return name
  const fitting = [...all].filter((full) => endsInName(full, name))
  if (fitting.length <= 1) return fitting[0]
  const listed = fitting.slice(0, MOST_LISTED).map(quote).join(' or ')
  const more = fitting.length > MOST_LISTED ? `, or ${fitting.length - MOST_LISTED} more` : ''
  throw new RangeError(`${quote(name)} could be ${listed}${more}. Give the full name.`)
}
