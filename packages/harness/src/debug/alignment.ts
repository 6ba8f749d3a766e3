import { type ChangeObject, diffArrays } from 'diff'

/** Beyond this many insertions and deletions, two texts count as unrelated. */
const MAX_EDITS = 2000

export interface Aligned {
  index: number
  /** False where the item was edited or deleted, and `index` is what took its place. */
  same: boolean
}

/** Where the item at `index` in `before` is in `after`. */
export const align = (before: string[], after: string[], index: number): Aligned =>
  aligner(before, after)(index)

/** `align`, for many items at the cost of one comparison. */
export function aligner(before: string[], after: string[]): (index: number) => Aligned {
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? []
  return (index) => follow(changes, index)
}

function follow(changes: ChangeObject<string[]>[], index: number): Aligned {
  let from = 0
  let to = 0
  for (const [order, { added, removed, count }] of changes.entries()) {
    if (!added && index < from + count) {
      if (!removed) return { index: to + index - from, same: true }
      const replacements = changes[order + 1]?.added ? changes[order + 1].count : 0
      return { index: to + Math.max(0, Math.min(index - from, replacements - 1)), same: false }
    }
    if (!added) from += count
    if (!removed) to += count
  }
  return { index, same: false }
}
