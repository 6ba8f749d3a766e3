import { extensionOf } from '@nandpack/core'

/** Where `nandpack build` writes, unless it is told otherwise. */
export const DEFAULT_OUTPUT = 'build'

/** Whether files below these folders are, by their names, what `nandpack build` leaves there. */
export const isBuildOutput = (folders: string[], files: string[]): boolean =>
  folders.includes(DEFAULT_OUTPUT) &&
  files.every((file) => ['.asm', '.hack'].includes(extensionOf(file)))
