/** A folder's chips: which scripts test each, and the verdict that each gets beyond them. */
import { byCodePoint, isChipFile, requireSources, sourceFile, stemOf } from '@nandpack/core'
import type { Chip } from '@nandpack/hdl'
import { chipVerdict, diagnoseChip } from './chip/entries.ts'
import { fileOperands } from './file-operands.ts'
import { Folder, scriptsOf } from './folder.ts'
import { chipNamedBy } from './implied.ts'
import { parseScript } from './parse.ts'
import { resultOf, resultsOf } from './run-script.ts'
import type { ScriptFolder, ScriptOptions, ScriptResult } from './types.ts'

export { diagnoseChip }

type Files = Record<string, string>

export const chipsOf = (files: Files): string[] =>
  Object.keys(files).filter(isChipFile).sort(byCodePoint)

/** The scripts of the folder that load this chip, whether or not they parse to the end. */
export function scriptsOfChip(file: string, files: Files): string[] {
  const isChip = (name: string): boolean =>
    isChipFile(name) && stemOf(name).toLowerCase() === stemOf(file).toLowerCase()
  return scriptsOf(files).filter((script) => {
    const source = sourceFile(script, files[script])
    const loaded = fileOperands(source.text).filter(({ name }) => isChipFile(name))
    if (loaded.length > 0) return loaded.some(({ name }) => isChip(name))
    return parseScript(source).machine === 'hardware' && isChip(chipNamedBy(script, files))
  })
}

/**
 * The verdict of comparing a course chip with its built-in. Any other chip has none. Nor has one
 * that is empty or does not compile, if that is what the folder's scripts have `reported`.
 */
export function chipResult(
  files: ScriptFolder,
  file: string,
  options: ScriptOptions = {},
  reported: Pick<ScriptResult, 'chip'>[] = [],
): ScriptResult | undefined {
  const folder = new Folder(files, file, options, [])
  const isReported = reported.some(({ chip }) => chip === file)
  const verdict = chipVerdict(folder, file, isReported, options)
  return verdict && resultOf(file, { machine: 'hardware' }, { ...verdict, chip: file }, folder)
}

/** Every verdict on an imported chip: those of its scripts, and then that of the comparison. */
export function testChip(chip: Chip, options?: ScriptOptions): ScriptResult[] {
  const folder = folderOfChip(chip)
  const file = chip.designs.at(-1)?.file as string
  const scripts = scriptsOfChip(file, folder.files)
  const results = scripts.flatMap((script) => resultsOf(folder, script, options))
  return results.concat(chipResult(folder, file, options, results) ?? [])
}

export function folderOfChip({ files }: Chip): ScriptFolder {
  requireSources({ lacksSources: files ? undefined : true }, 'A script')
  return { files: files as Files }
}
