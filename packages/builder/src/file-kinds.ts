import { CODE_EXTENSIONS, isProgramFile, SCRIPT_EXTENSIONS } from '@nandpack/compiler'
import { extensionOf, isChipFile } from '@nandpack/core'

export { CODE_EXTENSIONS }
export const PROGRAM_EXTENSIONS: readonly string[] = [...CODE_EXTENSIONS, ...SCRIPT_EXTENSIONS]

/** Whether a file is a program by itself, and makes its folder one. */
export const isCodeFile = (name: string): boolean =>
  isProgramFile(name) && CODE_EXTENSIONS.includes(extensionOf(name))

export const isScriptFile = (name: string): boolean =>
  isProgramFile(name) && !isCodeFile(name) && !isChipFile(name)
