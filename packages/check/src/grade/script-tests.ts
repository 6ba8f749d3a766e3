/** Which of the teacher's scripts are tests, and what each leaves for the student to supply. */
import { classUnderTest, compileFile, isSourceFile } from '@nandpack/compiler'
import { type Diagnostic, diagnose, extensionOf, sourceFile, stemOf } from '@nandpack/core'
import {
  chipNamedBy,
  GIVEN_CHIP,
  missingFile,
  parseScript,
  scriptsOf,
  withImpliedComparison,
} from '@nandpack/scripts'
import { isOsClass } from '../os/contracts/index.ts'
import type { Files } from '../tool/tool.ts'
import { fold, nameOf } from './submission.ts'

/** A folder of the teacher's. */
export interface TestFolder {
  /** From the top of the tests, with `/` between names. Empty for the top itself. */
  path: string
  name: string
  files: Files
}

export type Work =
  /** As in project 12. */
  | { kind: 'os-class'; name: string }
  /** Those that the teacher's sources call and lack. */
  | { kind: 'classes'; names: string[] }
  /** Each as the script names it, or as a compiler would. They run as they are. */
  | { kind: 'files'; names: string[]; isBuilt: boolean }
  /** Each with the parts beside it. */
  | { kind: 'chips'; names: string[] }
  /** A whole program. */
  | { kind: 'folder' }

export interface ScriptTest {
  /** The script's path from the top of the tests. */
  name: string
  script: string
  folder: TestFolder
  work: Work
}

export interface ScriptTests {
  tests: ScriptTest[]
  /** Scripts that can earn no point, each with the reason. */
  leftOut: [name: string, reason: string][]
  /** The teacher's to mend. Files are named from the top of the tests. */
  errors: Diagnostic[]
}

export function scriptTestsOf(folders: TestFolder[]): ScriptTests {
  const found: ScriptTests = { tests: [], leftOut: [], errors: [] }
  for (const folder of folders) {
    for (const script of scriptsOf(folder.files)) {
      const name = folder.path ? `${folder.path}/${script}` : script
      const source = sourceFile(name, folder.files[script])
      const { machine, statements, diagnostics } = withImpliedComparison(
        parseScript(source),
        folder.files,
      )
      found.errors.push(...diagnostics)
      const comparisons = statements.flatMap((one) => (one.op === 'compare-to' ? one : []))
      if (comparisons.length === 0) {
        found.leftOut.push([name, 'it compares nothing'])
        continue
      }
      const loads = statements.flatMap((one) => (one.op === 'load' && one.file) || [])
      if (loads.length === 0 && machine !== 'vm') {
        loads.push(machine === 'cpu' ? `${stemOf(script)}.asm` : chipNamedBy(script, folder.files))
      }
      const work = workFor(folder, machine, loads)
      if (typeof work === 'string') {
        found.leftOut.push([name, work])
        continue
      }
      found.tests.push({ name, script, folder, work })
      const programs = statements.flatMap((one) => (one.op === 'fill' ? one : []))
      for (const comparison of [...comparisons, ...programs]) {
        if (givenFile(folders, folder, comparison.file) !== undefined) continue
        const problem = missingFile(comparison.file, Object.keys(folder.files))
        found.errors.push(diagnose(problem, source, comparison))
      }
    }
  }
  return found
}

/** A file that a script names by a path from its own folder, such as `../Sum.cmp`. */
export function givenFile(
  folders: TestFolder[],
  from: TestFolder,
  path: string,
): string | undefined {
  const names = from.path.split('/').filter(Boolean)
  for (const name of path.split(/[\\/]/).slice(0, -1)) {
    if (name !== '..') names.push(name)
    else if (names.pop() === undefined) return undefined
  }
  const wanted = fold(names.filter((name) => name !== '.').join('/'))
  const { files = {} } = folders.find((folder) => fold(folder.path) === wanted) ?? {}
  const name = nameOf(path)
  return files[Object.keys(files).find((file) => fold(file) === fold(name)) ?? name]
}

/** Or why there is none. */
function workFor({ name, files }: TestFolder, machine: string, loads: string[]): Work | string {
  if (loads.includes(GIVEN_CHIP)) return 'it tests the one gate that the course gives'
  if (machine === 'hardware') return { kind: 'chips', names: loads.map(nameOf) }
  const tested = classUnderTest(name, files)
  if (tested) return { kind: 'os-class', name: tested }
  const sources = Object.keys(files).filter(isSourceFile)
  const missing = missingClasses(files, sources)
  if (missing.length > 0) return { kind: 'classes', names: missing }
  const loaded = loads.filter((file) => /\.\w+$/.test(nameOf(file)))
  if (machine !== 'vm' && !loaded.some(isSourceFile)) {
    return { kind: 'files', names: loaded, isBuilt: sources.length > 0 }
  }
  const jack = sources.filter((file) => extensionOf(file) === '.jack')
  if (jack.length > 0) {
    return { kind: 'files', names: jack.map((file) => `${stemOf(file)}.vm`), isBuilt: true }
  }
  const isGiven = (file: string): boolean => sources.some((own) => fold(own) === fold(nameOf(file)))
  const wanted = loaded.filter((file) => !isGiven(file))
  if (wanted.length > 0) return { kind: 'files', names: wanted, isBuilt: false }
  return sources.length > 0 ? "it runs only the tests' own files" : { kind: 'folder' }
}

function missingClasses(files: Files, sources: string[]): string[] {
  const definitions = sources.flatMap(
    (file) => compileFile(file, files[file], 'standard').object.definitions,
  )
  const classOf = (name = ''): string => name.split('.')[0]
  const present = new Set([...sources.map(stemOf), ...definitions.map(({ name }) => classOf(name))])
  const called = definitions.flatMap(({ calls }) => calls.map(({ name }) => classOf(name)))
  return [...new Set(called)].filter((name) => !present.has(name) && !isOsClass(name))
}
