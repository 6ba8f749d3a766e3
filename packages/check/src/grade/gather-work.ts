/** Puts a student's work in a teacher's folder. Scripts and comparison files are never theirs. */
import { isSourceFile, SCRIPT_EXTENSIONS } from '@nandpack/compiler'
import { extensionOf, isChipFile, quote, stemOf } from '@nandpack/core'
import { osClassOf } from '../os/own-classes.ts'
import type { Files } from '../tool/tool.ts'
import { findOsClass } from './own-os.ts'
import type { ScriptTest } from './script-tests.ts'
import { type Found, fold, folderOf, nameOf, type Submission, Unusable } from './submission.ts'

export interface Gathered {
  files: Files
  /** The student's files that the script is about. */
  taken: Found[]
  /** Whether they must run as they are, in place of what we would build. */
  prebuilt?: boolean
}

/** What will do for a file that a script loads, best first. */
const ALTERNATIVES: Record<string, string[]> = {
  '.asm': ['.asm', '.hack'],
  '.hack': ['.asm', '.hack'],
  '.vm': ['.jack', '.nut', '.vm'],
  '.jack': ['.jack'],
  '.nut': ['.nut'],
}

/** Where the teacher gives the Jack, only a compiler's output will do. */
function extensionsFor(name: string, isBuilt: boolean): string[] {
  const extension = extensionOf(name)
  return (isBuilt && extension === '.vm' ? undefined : ALTERNATIVES[extension]) ?? [extension]
}

export const isTestFile = (name: string): boolean =>
  (SCRIPT_EXTENSIONS as readonly string[]).includes(extensionOf(name))

const only = (files: Files, isKept: (name: string) => boolean): Files =>
  Object.fromEntries(Object.entries(files).filter(([name]) => isKept(name)))

export class Gatherer {
  readonly #submission: Submission
  readonly #test: ScriptTest
  /** The names of the other tests' folders. A `Main.vm` in one of those is another program's. */
  readonly #elsewhere: Set<string>

  constructor(submission: Submission, test: ScriptTest, all: ScriptTest[]) {
    this.#submission = submission
    this.#test = test
    this.#elsewhere = new Set(all.map(({ folder }) => fold(folder.name)))
    this.#elsewhere.delete(fold(test.folder.name))
  }

  /** With `fromSources`, a student's `.vm` files count as their work. Throws `Unusable`. */
  gather(fromSources: boolean): Gathered {
    const { work, folder } = this.#test
    if (work.kind === 'os-class') {
      const { classes, ...found } = findOsClass(this.#submission, work.name, this.#home)
      const own = classes.filesFor(work.name, { wholeCompanions: true })
      const isReplaced = (file: string): boolean =>
        Object.keys(own).some((other) => osClassOf(file) && osClassOf(file) === osClassOf(other))
      return {
        files: { ...own, ...only(folder.files, (file) => !isReplaced(file)) },
        taken: [found],
      }
    }
    if (work.kind === 'classes') {
      const names = work.names.map((name) => `${name}.vm`)
      return this.#withFiles(
        names,
        only(folder.files, (file) => isTestFile(file) || isSourceFile(file)),
      )
    }
    if (work.kind === 'chips') return this.#chips(work.names)
    if (work.kind === 'folder') return this.#program(() => true)
    const isImage = (name: string): boolean => ['.asm', '.hack'].includes(extensionOf(name))
    const isMissing = work.names.every((name) => isImage(name) && this.#pathsFor(name).length === 0)
    if (isMissing && !work.isBuilt) {
      const stems = [folder.name, ...work.names.map(stemOf)].map(fold)
      // The `.vm` files of projects 7 and 8 are handed out, and our translator must not earn their points.
      const isWork = (path: string): boolean =>
        (fromSources || extensionOf(path) !== '.vm') &&
        [stemOf(path), nameOf(folderOf(path))].some((name) => stems.includes(fold(name)))
      if (this.#programFolders(isWork).length > 0) return this.#program(isWork)
    }
    // A model answer may lie among the tests, so no file of the kind that is asked for stays.
    const kinds = work.names.flatMap((name) => extensionsFor(name, false))
    const isKept = (file: string): boolean =>
      isSourceFile(file)
        ? !work.isBuilt && work.names.some(isSourceFile)
        : !kinds.includes(extensionOf(file))
    return this.#withFiles(work.names, only(folder.files, isKept), work.isBuilt)
  }

  /** Every chip is the student's, and all else, such as a program for the ROM, the teacher's. */
  #chips(names: string[]): Gathered {
    const files = only(this.#test.folder.files, (file) => !isChipFile(file))
    const taken = names.map((name) => {
      const all = this.#submission.named(name).filter((path) => !/(^|\/)builtInChips\//i.test(path))
      if (all.length === 0) throw new Unusable('file-missing', `There is no ${quote(name)}`)
      // The course hands out a second, empty `Xor.hdl` in its `demo` folder.
      const own = all.filter((path) => fold(nameOf(folderOf(path))) !== 'demo')
      const found = this.#submission.choose(own.length > 0 ? own : all, this.#home, quote(name))
      Object.assign(files, this.#submission.filesIn(folderOf(found.path), isChipFile))
      return found
    })
    return { files, taken }
  }

  get #home(): string {
    const { path, name } = this.#test.folder
    return path || name
  }

  #isElsewhere(path: string): boolean {
    return this.#elsewhere.has(fold(nameOf(folderOf(path))))
  }

  #pathsFor(name: string, isBuilt = false): string[] {
    const candidates = extensionsFor(name, isBuilt).map((one) =>
      this.#submission.named(stemOf(name) + one).filter((path) => !this.#isElsewhere(path)),
    )
    return candidates.find((paths) => paths.length > 0) ?? []
  }

  #withFiles(names: string[], given: Files, isBuilt = false): Gathered {
    const files: Files = {}
    const taken = names.map((name) => {
      const paths = this.#pathsFor(name, isBuilt)
      if (paths.length === 0) {
        const wanted = extensionsFor(name, isBuilt).filter((extension) => extension !== '.nut')
        const names = wanted.map((extension) => quote(stemOf(name) + extension))
        throw new Unusable('file-missing', `There is no ${names.join(' or ')}`)
      }
      const found = this.#submission.choose(paths, this.#home, quote(nameOf(paths[0])))
      Object.assign(files, this.#partsBeside(found.path, isBuilt, names))
      files[stemOf(name) + extensionOf(found.path)] = this.#submission.read(found.path)
      return found
    })
    // Whatever its language or letter case, no file of theirs may take the place of a given class.
    const classes = Object.keys(given).filter(isSourceFile).map(stemOf).map(fold)
    const own = only(files, (file) => !isSourceFile(file) || !classes.includes(fold(stemOf(file))))
    return { files: { ...own, ...given }, taken, prebuilt: !names.some(isSourceFile) }
  }

  /** A class may use the classes beside it. Assembly stands alone. */
  #partsBeside(path: string, isBuilt: boolean, names: string[]): Files {
    if (isBuilt || ['.asm', '.hack'].includes(extensionOf(path))) return {}
    const wanted = names.map((name) => fold(stemOf(name)))
    const isPart = (file: string): boolean =>
      extensionOf(file) === extensionOf(path) &&
      !isTestFile(file) &&
      !osClassOf(file) &&
      ![...wanted, 'main'].includes(fold(stemOf(file)))
    return this.#submission.filesIn(folderOf(path), isPart)
  }

  /** A file of each folder that may be the program. */
  #programFolders(isWork: (path: string) => boolean): string[] {
    const paths = this.#submission.paths.filter(
      (path) => isSourceFile(nameOf(path)) && isWork(path) && !this.#isElsewhere(path),
    )
    return [...new Map(paths.map((path) => [folderOf(path), path])).values()]
  }

  #program(isWork: (path: string) => boolean): Gathered {
    const { folder } = this.#test
    const paths = this.#programFolders(isWork)
    const what = `the program ${quote(folder.name)}`
    if (paths.length === 0) throw new Unusable('file-missing', `There are no sources for ${what}`)
    const filesOf = (path: string): Files => this.#submission.filesIn(folderOf(path), isSourceFile)
    const found = this.#submission.choose(paths, this.#home, what, (path) =>
      JSON.stringify(filesOf(path)),
    )
    return { files: { ...filesOf(found.path), ...only(folder.files, isTestFile) }, taken: [found] }
  }
}
