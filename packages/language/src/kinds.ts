import { ASSEMBLY } from './assembly.ts'
import { CHIP } from './chip.ts'
import type { FileKind } from './file-kind.ts'
import { JACK } from './jack/kind.ts'
import { NUT } from './nut.ts'
import { SCRIPT } from './script.ts'
import { VM } from './vm.ts'

/** A language joins by a line here. */
export const KINDS: Record<string, FileKind | undefined> = {
  '.jack': JACK,
  '.vm': VM,
  '.asm': ASSEMBLY,
  '.nut': NUT,
  '.hdl': CHIP,
  '.tst': SCRIPT,
}

export const LANGUAGE_EXTENSIONS: readonly string[] = Object.keys(KINDS)
