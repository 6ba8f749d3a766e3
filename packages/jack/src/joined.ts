/** Far fewer than a call can take as arguments. */
const MOST_AT_ONCE = 10_000

/** As `flat`, which takes long lists an item at a time, where `concat` copies them whole. */
export function joined<Item>(lists: Item[][]): Item[] {
  if (lists.length === 1) return lists[0]
  let all: Item[] = []
  for (let at = 0; at < lists.length; at += MOST_AT_ONCE) {
    all = all.concat(...lists.slice(at, at + MOST_AT_ONCE))
  }
  return all
}
