import {
  decodeText,
  isBuildOutput,
  isProgramPath,
  programsOfTree,
} from '@nandpack/builder/portable'
import { scriptsThatLoad, withNamedFiles } from '@nandpack/scripts'
import { folderOf, resolvePath } from './paths.ts'

export interface OpenedProgram {
  path: string
  files: [name: string, bytes: Uint8Array][]
}

/** Files beside folders get a folder above them all, so that `../Math.jack` has a place. */
function underOneFolder(tree: Map<string, Uint8Array>, name: string): Map<string, Uint8Array> {
  const areLoose = new Set([...tree.keys()].map((path) => folderOf(path) === ''))
  return areLoose.size < 2
    ? tree
    : new Map([...tree].map(([path, bytes]) => [`${name}/${path}`, bytes]))
}

/** The programs in files given by their paths, as the command line would find them. */
export function programsOfOpened(opened: Map<string, Uint8Array>, name: string): OpenedProgram[] {
  const tree = underOneFolder(opened, name)
  const texts = [...tree]
    .filter(([path]) => isProgramPath(path))
    .map(([path, bytes]): [string, string] => [path, decodeText(bytes)])
  const textsIn = (folder?: string, isWanted = (_: string): boolean => true) =>
    Object.fromEntries(
      texts
        .filter(([path]) => folderOf(path) === folder)
        .map(([path, text]) => [path.slice(path.lastIndexOf('/') + 1), text])
        .filter(([file]) => isWanted(file)),
    )

  return programsOfTree(texts).flatMap(({ name: path, files }) => {
    // The class that a folder tests stays its parent's file, so that there is one of it.
    const own = Object.entries(files).filter(([file]) => !file.startsWith('../'))
    const names = own.map(([file]) => file)
    if (isBuildOutput(path.split('/').slice(1), names)) return []
    const isFolder = tree.has(`${path}/${names[0]}`)
    const folder = isFolder ? path : folderOf(path)
    const scripts = isFolder ? {} : scriptsThatLoad(names[0], textsIn(folder))
    const all = withNamedFiles({ ...scripts, ...Object.fromEntries(own) }, (place, isWanted) =>
      textsIn(resolvePath(folder, place), isWanted),
    )
    const bytesOf = (file: string) => tree.get(resolvePath(folder, file) ?? '') as Uint8Array
    return { path, files: Object.keys(all).map((file) => [file, bytesOf(file)]) }
  })
}
