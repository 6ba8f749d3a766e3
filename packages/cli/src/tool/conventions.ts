import { join, sep } from 'node:path'
import type { ToolInput, ToolKind } from '@nandpack/check'
import { stemOf } from '@nandpack/core'
import type { Scratch } from './scratch.ts'

/** One of the ways in which real tools want to be given their input. */
export interface Convention {
  takes: 'folder' | 'file'
  /** Where the program's files go. */
  folder(scratch: Scratch, program: string): string
  argument(folder: string, program: string, file: string): string
}

const apart: Convention['folder'] = ({ inputs }, program) => join(inputs, program)
const belowCwd: Convention['folder'] = ({ cwd }, program) => join(cwd, program)
const inCwd: Convention['folder'] = ({ cwd }) => cwd

const FOLDER: Convention = { takes: 'folder', folder: apart, argument: (folder) => folder }
const FILE: Convention = {
  takes: 'file',
  folder: apart,
  argument: (folder, _, file) => join(folder, file),
}
const RARER: Convention[] = [
  { takes: 'folder', folder: belowCwd, argument: (_, program) => program },
  { takes: 'folder', folder: apart, argument: (folder) => folder + sep },
  { takes: 'file', folder: inCwd, argument: (_, __, file) => file },
  { takes: 'file', folder: inCwd, argument: (_, __, file) => stemOf(file) },
]

/** Those that can serve for this input, the book's first. */
export function conventionsFor(kind: ToolKind, { files }: ToolInput): Convention[] {
  const names = Object.keys(files)
  const folders = [FOLDER, ...RARER.filter(({ takes }) => takes === 'folder')]
  if (kind === 'translator') {
    if (names.length > 1) return folders
    // Many translators write the bootstrap only when they are given a folder.
    if (names[0] === 'Sys.vm') return [...folders, FILE, ...RARER.slice(2)]
  }
  const takesFile = kind === 'assembler' || kind === 'translator'
  return takesFile ? [FILE, ...RARER.slice(2), ...folders] : [FOLDER, FILE, ...RARER]
}
