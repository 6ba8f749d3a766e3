import { relative, resolve } from 'node:path'
import { codeFilesOf, isFolder } from '@nandpack/builder'
import { checkTranslation } from '@nandpack/check'
import { isSourceFile } from '@nandpack/compiler'
import { CompileError, extensionOf, quote } from '@nandpack/core'
import { attempt, printDiagnostics } from '../diagnostics.ts'
import { UsageError } from '../errors.ts'
import type { Invocation } from '../invocation.ts'
import { readProgram, requirePaths } from '../programs.ts'
import { colors, MARKS, print, printJson, showPath } from '../terminal.ts'

/** `check DIR FILE.asm`: a translation that is already written. */
export function checkWritten({ paths, flags, options }: Invocation): boolean {
  const [program, translation] = paths
  requirePaths(paths)
  if (extensionOf(translation) !== '.asm' || isFolder(translation)) {
    throw new UsageError(
      `Expected the .asm file that your translator wrote, not ${quote(translation)}`,
    )
  }
  const sources = readProgram(program, flags)
  if (!codeFilesOf(sources).some(isSourceFile)) {
    throw new UsageError(`There is no .vm file in ${quote(program)} to compare it with`)
  }
  const asm = readProgram(translation, {})
  const [text] = codeFilesOf(asm).map((name) => asm.files[name])
  const asmName = relative(sources.folder, resolve(translation))
  const { files, name, osFiles, folder } = sources
  const result = attempt(() =>
    checkTranslation(files, text, { ...options, name, osFiles, asmName }),
  )
  if (result instanceof CompileError) {
    printDiagnostics(result.diagnostics, folder)
    if (flags.json) printJson({ passed: false, function: null, message: result.message })
    return false
  }
  if (flags.json) printJson(result)
  else {
    const { passed, message, line, excerpt } = result
    const place = showPath(resolve(translation)) + (line ? `:${line}` : '')
    print(`${passed ? MARKS.passed : MARKS.failed} ${colors.bold(place)}: ${message}`)
    if (excerpt) print(excerpt)
  }
  return result.passed
}
