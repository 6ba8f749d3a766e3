import { extensionOf, isChipFile, stemOf } from '@nandpack/core'

const SOURCE_EXTENSIONS = ['.vm', '.jack', '.nut'] as const
export const IMAGE_EXTENSIONS = ['.asm', '.hack'] as const
export const SCRIPT_EXTENSIONS = ['.tst', '.cmp'] as const

export const CODE_EXTENSIONS: readonly string[] = [...SOURCE_EXTENSIONS, ...IMAGE_EXTENSIONS]

/** Hidden files and editors' leftovers (`._Main.vm`, `.#Main.vm`) have the extension too. */
export function hasExtension(name: string, extensions: readonly string[]): boolean {
  const stem = stemOf(name)
  return extensions.includes(extensionOf(name)) && stem !== '' && !stem.startsWith('.')
}

/** Whether the file compiles to VM commands. */
export const isSourceFile = (name: string): boolean => hasExtension(name, SOURCE_EXTENSIONS)

/** Whether the file is read with its folder: code, a script or a chip. */
export const isProgramFile = (name: string): boolean =>
  hasExtension(name, [...CODE_EXTENSIONS, ...SCRIPT_EXTENSIONS]) || isChipFile(name)
