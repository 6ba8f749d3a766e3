import { extensionOf, sourceFile, stemOf } from '@nandpack/core'
import { computed, signal } from '@preact/signals'
import { listing } from './analysis.ts'
import { checked } from './check.ts'
import { chosenFile } from './selection.ts'
import { files } from './workspace.ts'

const KINDS = ['.jack', '.nut', '.vm', '.hdl', '.asm', '.hack', '.tst', '.cmp']
const rank = (name: string): number => KINDS.indexOf(extensionOf(name)) >>> 0

/** Sources first, then scripts. */
export const fileNames = computed(() => [...files.value.keys()].sort((a, b) => rank(a) - rank(b)))

/** The class of the OS that a definition last led to. It may not be linked. */
export const lookedUp = signal<{ file: string; text: string } | undefined>(undefined)

/** What can be read but not edited: the OS classes that are linked, and an `.asm` that was checked. */
const readOnlyText = (name: string): string | undefined =>
  name === checked.value?.file
    ? checked.value.text
    : (listing.value?.osSources.get(name) ??
      (name === lookedUp.value?.file ? lookedUp.value.text : undefined))

/** The file in the editor. */
export const openName = computed(() => {
  const chosen = chosenFile.value ?? ''
  if (files.value.has(chosen) || readOnlyText(chosen) !== undefined) return chosen
  return fileNames.value.find((name) => stemOf(name) === 'Main') ?? fileNames.value.at(0)
})

export const isReadOnly = computed(
  () => openName.value !== undefined && !files.value.has(openName.value),
)

export const openText = computed(() => {
  const name = openName.value ?? ''
  return sourceFile(name, files.value.get(name) ?? readOnlyText(name) ?? '').text
})
