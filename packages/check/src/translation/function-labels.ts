import { plain } from './assembly.ts'

/** What translators put around a function's name where they do not use it bare. */
const DECORATION = /^(?:f|fn|fun|func|function)?(.*?)(?:start|entry|begin)?$/

/**
 * The ROM address of each function whose label can be told for certain. The course asks for the
 * function's own name, but no test holds translators to that.
 */
export function findFunctions(names: string[], labels: Map<string, number>): Map<string, number> {
  const found = new Map<string, number>()
  const unlabelled = names.filter((name) => !labels.has(name))
  const lookalikes = new Map<string, number | undefined>()
  if (unlabelled.length > 0) {
    for (const [label, address] of labels) {
      const bare = plain(label)
      for (const key of new Set([bare, DECORATION.exec(bare)?.[1] ?? bare])) {
        lookalikes.set(key, lookalikes.has(key) ? undefined : address)
      }
    }
  }
  const spellings = new Map<string, number>()
  for (const name of names) spellings.set(plain(name), (spellings.get(plain(name)) ?? 0) + 1)
  for (const name of names) {
    const lookalike = spellings.get(plain(name)) === 1 ? lookalikes.get(plain(name)) : undefined
    const address = labels.get(name) ?? lookalike
    if (address !== undefined) found.set(name, address)
  }
  return found
}
