import { realPathOf, searchTree, type Watcher } from '@nandpack/builder'

/** Keeps a search off the path of a save, and lets a folder that is being copied arrive whole. */
const SEARCH_SETTLE_MS = 30

interface Search {
  roots: string[]
  isWanted?: (name: string) => boolean
}

/** Gives the programs at or below the roots, now and whenever a folder gains or loses a file. */
export function watchProgramList(
  watcher: Watcher,
  { roots, isWanted }: Search,
  onList: (paths: string[]) => void,
): void {
  const list = watcher.watch({
    read(inputs): string[] {
      const found = roots.flatMap((root) => searchTree(inputs, root, isWanted))
      if (roots.length === 1) return found
      // Roots may overlap, and links can give a folder several names.
      return [...new Map(found.map((path) => [realPathOf(path), path])).values()]
    },
    isSame: () => false,
    onChange: onList,
    settleMs: SEARCH_SETTLE_MS,
  })
  onList(list.value)
}
