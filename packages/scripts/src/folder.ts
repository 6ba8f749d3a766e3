import {
  type CompileOptions,
  classUnderTest,
  compile,
  differingVmFiles,
  isSourceFile,
  loadModules,
  namesInUse,
  optionsFor,
  otherVersionAbove,
  ownFilesOf,
  standInFor,
} from '@nandpack/compiler'
import {
  byCodePoint,
  type Diagnostic,
  extensionOf,
  type Program,
  quote,
  type ResolvedOptions,
  type SourceFile,
  sourceFile,
  stemOf,
} from '@nandpack/core'
import type { Whereabouts } from '@nandpack/harness'
import type { VmModule } from '@nandpack/vm'
import { ambiguousFile, missingFile, notPrebuilt } from './problems.ts'
import { ScriptError } from './script-error.ts'
import type { ScriptFolder, ScriptOptions } from './types.ts'

type Files = Record<string, string>

/** What another tool may have built from the sources: `.vm` files, or an `.asm` or `.hack` image. */
export type BuiltKind = 'vm' | 'image'

export function scriptsOf(files: Record<string, string>): string[] {
  return Object.keys(files)
    .filter((name) => extensionOf(name) === '.tst' && !name.startsWith('.'))
    .sort(byCodePoint)
}

const fold = (name: string): string => name.normalize().toLowerCase()

const withoutExtension = (name: string): string =>
  name.slice(0, name.length - extensionOf(name).length)

/** Decides what the names in a script stand for, in one run of it. */
export class Folder {
  /** The prebuilt files that were loaded. */
  readonly taken = new Set<string>()
  /** Those that were left for the sources, and so call for a run of their own. */
  readonly passedOver: Record<BuiltKind, Set<string>> = { vm: new Set(), image: new Set() }
  /** About other files that the user may believe to have run. */
  readonly notes = new Set<string>()
  /** Those of the `.asm` and `.hack` files that were loaded. No build has shown them. */
  readonly warnings: Diagnostic[] = []
  /** The files that were read, by the names that they have here or else that the script gave. */
  readonly opened = new Set<string>()
  readonly #folder: Program | ScriptFolder
  readonly #names: string[]
  readonly #script: string
  readonly #options: ScriptOptions
  readonly #takes: BuiltKind[]

  /** It loads the kinds of prebuilt file that it `takes`, in place of their sources. */
  constructor(
    folder: Program | ScriptFolder,
    script: string,
    options: ScriptOptions,
    takes: BuiltKind[],
  ) {
    this.#folder = folder
    this.#names = Object.keys(folder.files)
    this.#script = script
    this.#options = options
    this.#takes = takes
  }

  get whereabouts(): Whereabouts {
    return this.#folder
  }

  get script(): string {
    return this.#script
  }

  get files(): Files {
    return this.#folder.files
  }

  /** The name as the folder spells it. */
  nameOf(name: string): string {
    return this.#find(name) ?? name
  }

  /** What `ROM32K load name` means. The file is the test's, so it is never built again. */
  rom(name: string): Uint16Array {
    return this.#assemble(this.#first([name, `${withoutExtension(name)}.asm`])[0]).rom
  }

  read(name: string): SourceFile {
    const [found, text] = this.#first([name])
    return sourceFile(found, text)
  }

  /** What `load name` means to the CPU. With no name, the script is in the web IDE's form. */
  program(name?: string): Program {
    if (name && isSourceFile(name)) return this.#compileSources(this.#filesOfClass(name))
    const stem = name === undefined ? stemOf(this.#script) : withoutExtension(name)
    const [asm, hack] = [`${stem}.asm`, `${stem}.hack`]
    const images = [...new Set([name ?? asm, asm, hack])]
    if (this.#options.prebuilt) return this.#take(images)
    const hasSources = this.#names.some(isSourceFile) && !/[\\/]/.test(stem.replace(/^\.[\\/]/, ''))
    const assembly = !hasSources && name && extensionOf(name) === '.hack' && this.#find(asm)
    if (!hasSources && !assembly) {
      return name || this.#find(asm) ? this.#assemble(name ?? asm) : this.#compileAll()
    }
    const built = (assembly ? [name] : images).map((image) => this.#find(image)).find(Boolean)
    if (built && this.#takes.includes('image')) return this.#take([built])
    if (built) this.passedOver.image.add(built)
    else if (hasSources) this.#noteMisnamed(name ?? asm)
    return assembly ? this.#assemble(assembly) : this.#compileSources(this.#folder.files)
  }

  /** What `load name` means to the VM: one file, another folder, or this one. */
  modules(name?: string): VmModule[] {
    const files = name && isSourceFile(name) ? this.#filesOfClass(name) : this.#filesOfFolder(name)
    const options = this.#choose(files)
    const modules = loadModules(files, options)
    const linked = modules.map(({ source }) => source.name)
    this.#requireOwnClass(linked, files, options)
    return modules
  }

  #filesOfFolder(name: string | undefined): Files {
    const other = name && this.#options.readFolder?.(name)
    if (other) return other
    const path = name?.replace(/^\.{1,2}[\\/]|^\.$|[\\/]$/g, '')
    if (path && fold(path) !== fold(this.#folder.name ?? '')) {
      throw new ScriptError(missingFile(name as string, this.#names))
    }
    return this.#folder.files
  }

  /** `X.jack` beside `X.vm` is one class. The class that the folder tests comes along. */
  #filesOfClass(name: string): Files {
    const { files } = this.#folder
    const { underTest } = this.#compileOptions()
    const isSibling = (file: string): boolean =>
      isSourceFile(file) && fold(stemOf(file)) === fold(withoutExtension(name))
    const [found, text] = this.#first([name, ...this.#names.filter(isSibling)])
    const others = [
      ...this.#names.filter((file) => isSibling(file) && stemOf(file) === stemOf(found)),
      ...(underTest ? ownFilesOf(underTest, files) : []),
    ]
    const named = Object.hasOwn(files, found) ? found : baseName(found)
    return { ...Object.fromEntries(others.map((file) => [file, files[file]])), [named]: text }
  }

  #compileOptions(): CompileOptions & ResolvedOptions {
    const { name, files, options, osFiles } = this.#folder
    return { ...optionsFor(files, { ...options, name, osFiles }), name, osFiles }
  }

  /** Chooses between each `X.jack` and the `X.vm` beside it, unless `prefer` has. */
  #choose(files: Files): CompileOptions & ResolvedOptions {
    const options = this.#compileOptions()
    const names = namesInUse(files, options.underTest)
    if (this.#options.prebuilt && options.prefer !== 'jack') {
      this.#requireVmFiles(names)
      for (const name of names) if (extensionOf(name) === '.vm') this.taken.add(name)
      return { ...options, prefer: 'vm' }
    }
    if (options.prefer) return options
    const takesVm = this.#takes.includes('vm')
    for (const name of differingVmFiles(names, files)) {
      const list = takesVm ? this.taken : this.passedOver.vm
      list.add(name)
    }
    return { ...options, prefer: takesVm ? 'vm' : 'jack' }
  }

  /** Our compiler must not stand in for the user's. In an OS test, though, the Jack is their work. */
  #requireVmFiles(names: string[]): void {
    if (classUnderTest(this.#folder.name ?? '', this.#folder.files)) return
    const built = new Set(names.filter((name) => extensionOf(name) === '.vm').map(withoutExtension))
    const source = names.find(
      (name) =>
        isSourceFile(name) && extensionOf(name) === '.jack' && !built.has(withoutExtension(name)),
    )
    if (source) throw new ScriptError(notPrebuilt(`${stemOf(source)}.vm`, source))
  }

  #requireOwnClass(linked: string[], files: Files, { underTest }: ResolvedOptions): void {
    if (!underTest) return
    const problem = standInFor(underTest, linked, files)
    if (problem) throw new ScriptError({ ...problem, severity: 'error' })
    const other = otherVersionAbove(underTest, files, (name) => this.#options.readFile?.(name))
    if (!other) return
    this.notes.add(
      `${quote(other)} was not what ran: this folder has a different \`${underTest}\`.`,
    )
  }

  #compileSources(files: Files): Program {
    const options = this.#choose(files)
    const isUsualProgram = files === this.#folder.files && this.taken.size === 0
    const program = isUsualProgram ? this.#compileAll() : compile(files, options)
    this.#requireOwnClass(program.sourceMap.files, files, options)
    return program
  }

  #compileAll(): Program {
    const folder = this.#folder
    if ('rom' in folder) return folder
    return folder.compile?.() ?? compile(folder.files, this.#compileOptions())
  }

  #take(candidates: string[]): Program {
    const [name] = this.#first(candidates)
    this.taken.add(name)
    return this.#assemble(name)
  }

  #assemble(image: string): Program {
    const [name, text] = this.#first([image])
    const options = { ...this.#compileOptions(), name: undefined }
    const program = compile({ [baseName(name)]: text }, options)
    this.warnings.push(...program.warnings)
    return program
  }

  /** A translator that gives its output the wrong name has not been tested. */
  #noteMisnamed(name: string): void {
    const other = this.#names.find((file) => extensionOf(file) === '.asm')
    if (!other) return
    this.notes.add(
      `${quote(other)} was not what ran: the script loads ${quote(name)}, which came from the sources.`,
    )
  }

  /** The name and text of the first of these files that there is. */
  #first(candidates: string[]): [name: string, text: string] {
    for (const name of candidates) {
      const found = this.#find(name)
      const text = found ? this.#folder.files[found] : this.#options.readFile?.(name)
      this.opened.add(found ?? name)
      if (text !== undefined) return [found ?? name, text]
    }
    throw new ScriptError(missingFile(candidates[0], this.#names))
  }

  /** A name that differs from exactly one file only by letter case means that file. */
  #find(path: string): string | undefined {
    const name = path.replace(/^\.[\\/]/, '')
    if (this.#names.includes(name)) return name
    const matches = this.#names.filter((file) => fold(file) === fold(name))
    if (matches.length > 1) throw new ScriptError(ambiguousFile(name, matches))
    return matches[0]
  }
}

export const baseName = (path: string): string => path.replace(/^.*[\\/]/s, '')
