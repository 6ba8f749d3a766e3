// The `.hdl` files of a whole tree, from which "My chips" builds a computer.
import { isChipFile, stemOf } from '@nandpack/core'
import { computed } from '@preact/signals'
import { pathOf, programId, servedChips } from '../catalog/catalog.ts'
import { filesOf, textsOf } from '../keeping/program-files.ts'
import { records } from './kept.ts'
import { setting } from './settings.ts'
import { steady } from './steady.ts'
import { draftInUse } from './workspace.ts'

const treeOf = (id: string): string => id.split('/')[0]

/** The folders that hold chips, on disk or in the browser, and whether each has a Computer. */
const chipFolders = steady(
  () => {
    const served = Object.entries(servedChips.value).flatMap(([program, texts]) =>
      Object.keys(texts).map((file) => ({ program, file })),
    )
    const kept = records.value.flatMap((record) => (record.kind === 'choice' ? [] : record))
    const folders = new Map<string, boolean>()
    for (const { program, file } of [...served, ...kept]) {
      if (!isChipFile(file)) continue
      folders.set(program, folders.get(program) || stemOf(file).toLowerCase() === 'computer')
    }
    return [...folders].sort()
  },
  (folders) => folders.flat(),
)

/** The open program's tree, if it has a Computer, and otherwise the first that has. */
export const computerTree = computed(() => {
  const trees = chipFolders.value.flatMap(([id, hasComputer]) => (hasComputer ? treeOf(id) : []))
  return trees.find((tree) => tree === treeOf(programId.value ?? '')) ?? trees.at(0)
})

export const usesOwnChips = setting('usesOwnChips')

/** By path, with the page's edits. Undefined while the switch is off. */
export const ownChips = steady(
  (): Record<string, string> | undefined => {
    if (!usesOwnChips.value || computerTree.value === undefined) return undefined
    const entries = chipFolders.value.flatMap(([id]) => {
      if (treeOf(id) !== computerTree.value) return []
      const disk = { files: servedChips.value[id] ?? {}, options: {} }
      return [...textsOf(filesOf(id, records.value, disk), draftInUse)]
        .filter(([file]) => isChipFile(file))
        .map(([file, text]) => [`${pathOf(id)}/${file}`, text])
    })
    return Object.fromEntries(entries)
  },
  (chips) => (chips ? ['on', ...Object.entries(chips).flat()] : []),
)
