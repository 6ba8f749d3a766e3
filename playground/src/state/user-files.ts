import { decodeText, isSkippedFolder } from '@nandpack/builder/portable'
import { isProgramFile } from '@nandpack/compiler'
import { quote } from '@nandpack/core'
import { Refusal } from '../refusal.ts'

/** A file that was picked or dropped, with its path from the folder that was. */
export type OpenedFile = [path: string, file: File]

/** Throws `Refusal`. */
export const textOf = ([path, file]: OpenedFile): Promise<string> =>
  file
    .arrayBuffer()
    .then(decodeText, () => Promise.reject(new Refusal(`${quote(path)} cannot be read.`)))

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

/** Asks the user for files. It never settles if they cancel. */
export function pickFiles(settings: {
  accept?: string
  multiple?: boolean
  webkitdirectory?: boolean
}): Promise<OpenedFile[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, settings)
  input.click()
  return new Promise((resolve) => {
    input.onchange = () =>
      resolve([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]))
  })
}
