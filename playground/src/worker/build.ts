import { Cache, compileCached } from '@nandpack/builder/portable'
import { CompileError, type Diagnostic, type Options, type Program } from '@nandpack/core'
import { analyzeChip } from '@nandpack/hdl'
import { chipsOf } from '@nandpack/scripts'

export interface BuildRequest {
  id: string
  name: string
  files: Record<string, string>
  /** Code in other folders that the scripts load, by the path that they give. */
  elsewhere: Record<string, string>
  options: Options
  /** For the machine. It does not change what is built. */
  checkMemory?: boolean
  /** For the machine: the tree's `.hdl` files, where it is to be the user's own computer. */
  chips?: Record<string, string>
  osFiles?: Record<string, string>
  /** Why the folder could not be read, if it could not. */
  unreadable?: Diagnostic[]
  /** What the rest compiles to, where that is known. */
  program?: Program
}

const cache = new Cache()

/** Throws `CompileError`. */
export function build(request: BuildRequest): Program {
  const { id, name, files, options, osFiles, unreadable, program } = request
  if (unreadable) throw new CompileError(unreadable)
  return program ?? compileCached(cache, { name, folder: id, files, osFiles }, options).program
}

/** The step's result, or the user's mistakes. An error does not cross to the page whole. */
export function orDiagnostics<Result>(step: () => Result): Result | { diagnostics: Diagnostic[] } {
  try {
    return step()
  } catch (error) {
    if (error instanceof CompileError) return { diagnostics: error.diagnostics }
    throw error
  }
}

/** Each chip's own, so that a part's are not repeated under every chip that uses it. */
export function diagnoseChips(files: Record<string, string>): Diagnostic[] {
  return chipsOf(files).flatMap((chip) =>
    analyzeChip(files, chip).diagnostics.filter(({ file }) => file === chip),
  )
}
