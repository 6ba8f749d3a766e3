import { decodeText, isProgramPath, isSkippedFolder } from '@nandpack/builder/portable'
import { isProgramFile } from '@nandpack/compiler'
import { MAX_FILE_SIZE, quote } from '@nandpack/core'
import { unzipSync } from 'fflate'
import { resolvePath } from '../keeping/paths.ts'
import { Refusal } from '../refusal.ts'

/** A file that was picked or dropped, with its path from the folder that was. */
export type OpenedFile = [path: string, file: File]

const MAX_OPENED_FILES = 1000
/** A zip may hold much that is no part of a program. */
const MAX_ZIP_SIZE = 256 * 2 ** 20

const contentOf = ([path, file]: OpenedFile): Promise<Uint8Array> =>
  file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => Promise.reject(new Refusal(`${quote(path)} cannot be read.`)),
  )

/** Throws `Refusal`. */
export const textOf = (opened: OpenedFile): Promise<string> => contentOf(opened).then(decodeText)

const tooLarge = (path: string, limit: number): Refusal =>
  new Refusal(`With ${quote(path)}, that is over the limit of ${limit / 2 ** 20} MB.`)

/** The bytes of each program file, by its path. A zip stands for its contents. Throws `Refusal`. */
export async function readFiles(opened: OpenedFile[]): Promise<Map<string, Uint8Array>> {
  let count = 0
  let total = 0
  /** Asked before a file is read or inflated. */
  function isWanted(path: string, size: number): boolean {
    if (!isProgramPath(path)) return false
    total += size
    if (total > MAX_FILE_SIZE) throw tooLarge(path, MAX_FILE_SIZE)
    if (++count <= MAX_OPENED_FILES) return true
    throw new Refusal(
      `That is over the limit of ${MAX_OPENED_FILES} files. Open one program's folder.`,
    )
  }

  const isZip = (path: string): boolean => /^[^/]+\.zip$/i.test(path)
  const loose = opened.filter(([path, file]) => !isZip(path) && isWanted(path, file.size))
  // One at a time, each would wait for its own turn of a page that is running a program.
  const contents = await Promise.all(loose.map(contentOf))
  const read = new Map(loose.map(([path], index) => [path, contents[index]]))
  for (const [path, file] of opened.filter(([path]) => isZip(path))) {
    if (file.size > MAX_ZIP_SIZE) throw tooLarge(path, MAX_ZIP_SIZE)
    for (const entry of unzip(path, await contentOf([path, file]), isWanted)) read.set(...entry)
  }
  return read
}

function unzip(
  path: string,
  zip: Uint8Array,
  isWanted: (path: string, size: number) => boolean,
): [string, Uint8Array][] {
  // Windows PowerShell writes backslashes.
  const pathOf = (name: string): string => resolvePath('', name.replaceAll('\\', '/')) ?? ''
  try {
    const entries = unzipSync(zip, {
      filter: ({ name, originalSize }) => isWanted(pathOf(name), originalSize),
    })
    return Object.entries(entries).map(([name, bytes]) => [pathOf(name), bytes])
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`${quote(path)} cannot be read as a zip.`)
  }
}

/** The files at or below what was dropped. Call it while the drop event is being handled. */
export async function droppedFiles({ items }: DataTransfer): Promise<OpenedFile[]> {
  const found = [...items].map((item): Promise<OpenedFile[]> | OpenedFile[] => {
    const entry = item.webkitGetAsEntry()
    if (entry?.isDirectory) return filesBelow(entry)
    const file = item.getAsFile()
    return file ? [[file.name, file]] : []
  })
  return (await Promise.all(found)).flat()
}

async function filesBelow(entry: FileSystemEntry): Promise<OpenedFile[]> {
  const refuse = (reject: (error: Refusal) => void) => () =>
    reject(new Refusal(`${quote(entry.name)} cannot be read.`))
  if (entry.isFile) {
    if (!isProgramFile(entry.name)) return []
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, refuse(reject)),
    )
    return [[entry.fullPath.slice(1), file]]
  }
  if (isSkippedFolder(entry.name)) return []
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const found: OpenedFile[] = []
  // A folder is listed in batches, the last of which is empty.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, refuse(reject)),
    )
    if (children.length === 0) return found
    found.push(...(await Promise.all(children.map(filesBelow))).flat())
  }
}

/** A browser may collect an input that nothing refers to, even while its dialog is open. */
let input: HTMLInputElement

/** Asks the user for files. It never settles if they cancel. */
export function pickFiles(settings: {
  accept?: string
  multiple?: boolean
  webkitdirectory?: boolean
}): Promise<OpenedFile[]> {
  input = Object.assign(document.createElement('input'), { type: 'file' }, settings)
  input.click()
  return new Promise((resolve) => {
    input.onchange = () =>
      resolve([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]))
  })
}
