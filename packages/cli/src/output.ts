// Every file that a command writes for the user passes through here.
import { dirname, resolve } from 'node:path'
import { isReplaceable, makeFolder, writeAtomically } from '@nandpack/builder'
import { CompileError, diagnoseFile, extensionOf, type Problem, quote } from '@nandpack/core'
import { causeOf, isSystemError, UsageError } from './errors.ts'
import { notOurFile, unwritable } from './problems.ts'

/**
 * What tells our own from any other file, for each format that a flag names. A new format adds its
 * line. The files of `build`, whose bytes are not ours to choose, have build/records.ts instead.
 */
const SIGNATURES = [
  '"student","passed","total"',
  '"generator": "nandpack"',
  '<testsuites name="nandpack"',
  'tEXtSoftware\0nandpack',
  'TN:nandpack\n',
  'Recorded by nandpack\0',
]

export const refusalOf = (problem: Problem, path: string): CompileError =>
  new CompileError([diagnoseFile(problem, resolve(path))])

/** Runs a step that changes a file, and words its failure. */
export function changing<Result>(path: string, step: () => Result): Result {
  try {
    return step()
  } catch (error) {
    throw isSystemError(error) ? refusalOf(unwritable(causeOf(error)), path) : error
  }
}

/** Asks nothing about what is there: see `isReplaceable`. */
export function replaceFile(path: string, data: string | Uint8Array): void {
  changing(path, () => {
    makeFolder(dirname(path))
    writeAtomically(path, data)
  })
}

const isSigned = (bytes: Buffer): boolean =>
  SIGNATURES.some((signature) => bytes.includes(signature))

function requireReplaceable(path: string): void {
  if (!isReplaceable(path, isSigned)) throw refusalOf(notOurFile(), path)
}

/** Writes a file that a flag names. `data` must hold one of the `SIGNATURES`. */
export function writeOutput(path: string, data: string | Uint8Array): void {
  const bytes = Buffer.from(data)
  if (!isSigned(bytes)) throw new Error(`${path} has no signature, so could never be replaced`)
  requireReplaceable(path)
  replaceFile(path, bytes)
}

/** Refuses, before a long run, a file that could not be written after it. */
export function requireOutput(flag: string, path: string | undefined, extension: string): void {
  if (path === undefined) return
  // A forgotten value, as in `--junit Pong`, takes the next argument.
  if (extensionOf(path) !== extension) {
    throw new UsageError(
      `${flag} needs the name of a ${extension} file to write, not ${quote(path)}`,
    )
  }
  requireReplaceable(path)
}
