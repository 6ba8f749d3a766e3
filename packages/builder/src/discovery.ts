// Which files make which programs. It goes by names alone, so a disk and a page find the same.
import { isProgramFile, isSourceFile, withClassFromAbove } from '@nandpack/compiler'
import { extensionOf, isChipFile, stemOf } from '@nandpack/core'
import { isCodeFile, isScriptFile } from './file-kinds.ts'

export interface NamedFiles {
  name: string
  files: Record<string, string>
}

/** Whether a search of a tree, or a watcher, should stay out of a folder of this name. */
export const isSkippedFolder = (name: string): boolean =>
  name.startsWith('.') || name === 'node_modules'

/** Whether a search takes the file at this `/`-separated path, which starts with the tree's name. */
export function isProgramPath(path: string): boolean {
  const names = path.split('/')
  return isProgramFile(names[names.length - 1]) && !names.slice(1, -1).some(isSkippedFolder)
}

/** The files that `compile` takes: sources win over `.asm`, and `.asm` over `.hack`. */
function codeAmong(names: string[]): string[] {
  const code = names.filter(isCodeFile)
  const kinds = [isSourceFile, (name: string) => extensionOf(name) === '.asm']
  return code.filter(kinds.find((isKind) => code.some(isKind)) ?? isCodeFile)
}

export const codeFilesOf = ({ files }: NamedFiles): string[] => codeAmong(Object.keys(files))

/** Sources make one program together, but each of several assembly files is one by itself. */
export function separateProgramsAmong(names: string[]): string[] {
  const code = codeAmong(names)
  return code.length > 1 && !code.some(isSourceFile) ? code : []
}

/** Assembly beside chips is what their scripts put in a ROM. */
export const isChipFolder = (names: string[]): boolean =>
  names.some(isChipFile) && !names.some(isSourceFile)

/** A program of the single file `X.vm` has `X.tst`, `XVME.tst` and `X.cmp` too. */
export function belongsWithFile(file: string): (name: string) => boolean {
  const stem = stemOf(file).toLowerCase()
  return (name) =>
    name === file ||
    (isScriptFile(name) && [stem, `${stem}vme`].includes(stemOf(name).toLowerCase()))
}

/** `X.asm` and `X.hack` for `X.vm`, and `X.hack` for `X.asm`. The file's scripts may load them. */
export function builtFromFile(file: string): (name: string) => boolean {
  const kinds = isSourceFile(file) ? ['.asm', '.hack'] : ['.hack']
  return (name) =>
    kinds.includes(extensionOf(name)) && stemOf(name).toLowerCase() === stemOf(file).toLowerCase()
}

/** The folder itself, or a copy of it for each file that is a program by itself. */
export function programsIn<Folder extends NamedFiles>(folder: Folder): Folder[] {
  const separate = separateProgramsAmong(Object.keys(folder.files))
  if (separate.length === 0) return [folder]
  const others = Object.entries(folder.files).filter(
    ([name]) => extensionOf(name) !== extensionOf(separate[0]),
  )
  return separate.map((file) => {
    const [belongs, isBuilt] = [belongsWithFile(file), builtFromFile(file)]
    const scripts = others.filter(([name]) => belongs(name))
    const built = scripts.length > 0 ? others.filter(([name]) => isBuilt(name)) : []
    const own = Object.fromEntries([...scripts, ...built])
    return { ...folder, name: stemOf(file), files: { [file]: folder.files[file], ...own } }
  })
}

/** The programs, and folders of chips, in files given by `/`-separated paths. Each is named by its own path. */
export function programsOfTree(texts: [path: string, text: string][]): NamedFiles[] {
  const folders = new Map<string, NamedFiles>()
  for (const [path, text] of texts) {
    const slash = path.lastIndexOf('/')
    const name = path.slice(0, Math.max(slash, 0))
    const folder = folders.get(name) ?? { name, files: {} }
    folder.files[path.slice(slash + 1)] = text
    folders.set(name, folder)
  }
  const chipsOf = (folder: NamedFiles): NamedFiles[] =>
    isChipFolder(Object.keys(folder.files)) ? [folder] : []
  return [...folders.values()].flatMap((folder) =>
    [...new Set([...chipsOf(folder), ...programsIn(folder)])].flatMap((program) => {
      const first = codeFilesOf(program)[0] ?? Object.keys(program.files).find(isChipFile)
      if (first === undefined) return []
      const path = program === folder ? [folder.name || stemOf(first)] : [folder.name, program.name]
      return { files: withTestedClass(program, folders), name: path.filter(Boolean).join('/') }
    }),
  )
}

function withTestedClass(
  { name, files }: NamedFiles,
  folders: Map<string, NamedFiles>,
): NamedFiles['files'] {
  const names = name.split('/')
  return withClassFromAbove([names.at(-1) ?? '', names.at(-2) ?? ''], files, (place) => {
    const levels = place.split('/').length - 1
    return folders.get(names.slice(0, -levels).join('/'))?.files ?? {}
  })
}
