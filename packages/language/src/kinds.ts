import type { FileKind } from './file-kind.ts'
import { JACK } from './jack/kind.ts'

/** A language joins by a line here. */
export const KINDS: Record<string, FileKind | undefined> = {
  '.jack': JACK,
}

export const LANGUAGE_EXTENSIONS: readonly string[] = Object.keys(KINDS)
