import { CompileError, diagnoseFile, error, type Problem, quote } from '@nandpack/core'
import { isUndecodable } from './undecodable-names.ts'

export const MAX_FILES = 4096
export const MAX_FOLDER_SIZE = 64 * 2 ** 20

const REASONS = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['ENOTDIR', 'it is not a folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['ELOOP', 'its symbolic links form a loop'],
])

export const nameNotUtf8 = (): Problem =>
  error('name-not-utf8', 'This cannot be read: its name is not valid UTF-8', 'Rename it.')

export function unreadable(cause: unknown): Problem {
  if (isUndecodable(cause)) return nameNotUtf8()
  const { code = 'unknown error' } = cause as NodeJS.ErrnoException
  return error('unreadable', `This cannot be read: ${REASONS.get(code) ?? code}`)
}

export const brokenLink = (): Problem =>
  error('broken-link', 'This symbolic link leads nowhere', 'Mend or delete it.')

export const notAProgram = (): Problem =>
  error(
    'not-a-program',
    'This is not a program',
    'Name a folder, or a .vm, .jack, .nut, .asm or .hack file.',
  )

export const noOsClasses = (os: string): Problem =>
  error(
    'no-os-classes',
    `The \`os\` option, ${quote(os)}, names no folder with classes in it`,
    'Give `bundled`, `none`, or a folder of .vm or .jack files.',
  )

export const tooManyFiles = (): Problem =>
  error('too-many-files', `The folder is over the limit of ${MAX_FILES} sources and scripts`)

export const folderTooLarge = (): Problem =>
  error(
    'folder-too-large',
    `The folder's sources and scripts are over the limit of ${MAX_FOLDER_SIZE / 2 ** 20} MB`,
  )

export const refusal = (problem: Problem, file: string): CompileError =>
  new CompileError([diagnoseFile(problem, file)])
