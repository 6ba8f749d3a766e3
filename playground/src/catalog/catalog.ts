import type { Diagnostic, Options, Program } from '@nandpack/core'
import { computed, signal } from '@preact/signals'

/** A program's files as they stand on disk. */
export interface Folder {
  files: Record<string, string>
  /** Of the files that are not plain UTF-8, whose text would not give them back. */
  bytes?: Map<string, Uint8Array>
  options: Options
  osFiles?: Record<string, string>
  /** What the files compile to, where the plugin has done that already. */
  program?: Program
  /** Why the files could not be read. */
  diagnostics?: Diagnostic[]
}

/** A program's id is where it comes from, a colon, and its path: `example:Games/Snake`. */
export const pathOf = (id: string): string => id.slice(id.indexOf(':') + 1)
export const nameOf = (id: string): string => pathOf(id).split('/').at(-1) ?? ''
/** `example`, `local`, `disk` or `link`. */
export const originOf = (id: string): string => id.split(/[-:]/)[0]
export const parentOf = (id: string): string | undefined =>
  id.includes('/') ? id.slice(0, id.lastIndexOf('/')) : undefined
export const isAtOrBelow = (top: string, id: string): boolean => `${id}/`.startsWith(`${top}/`)

export const exampleIds = signal<string[]>([])
/** Undefined until `nandpack play`, if that is what serves the page, has listed its folders. */
export const servedIds = signal<string[] | undefined>(undefined)
/** The `.hdl` files of those folders, by id. */
export const servedChips = signal<Record<string, Record<string, string>>>({})
export const idsOnDisk = computed(
  () => servedIds.value && [...servedIds.value, ...exampleIds.value],
)

/** The program that is open, or is being opened. */
export const programId = signal<string | undefined>(undefined)
/** The last folder that an example or the server has handed over. */
export const delivered = signal<{ id: string; folder: Folder } | undefined>(undefined)
