import type { Diagnostic, Options, Program } from '@nandpack/core'
import type { Fault } from '@nandpack/harness'

/** A folder that has not been compiled. Nothing is, until a script loads it. */
export interface ScriptFolder {
  name?: string
  files: Record<string, string>
  options?: Options
  osFiles?: Record<string, string>
  /** The absolute paths of `files` and `osFiles`, which coverage needs. */
  folder?: string
  osFolder?: string
  /** Gives the program of the whole folder, from a cache perhaps. It may throw a `CompileError`. */
  compile?: () => Program
}

export interface ScriptOptions {
  /** Run only the `.asm`, `.hack` and `.vm` files that other tools have built. */
  prebuilt?: boolean
  /** Run only what we build from the sources. By default a script runs on both. */
  fromSources?: boolean
  /** Fail at a mistake with the heap, and note what has leaked. */
  checkMemory?: boolean
  /** The most instructions that a script may execute. Default `MAX_SCRIPT_CYCLES`. */
  maxCycles?: number
  /** Reads a file that the script names and the folder's files lack, such as `"../X.cmp"`. */
  readFile?: (name: string) => string | undefined
  /** Reads the sources of another folder that a VM script loads. */
  readFolder?: (name: string) => Record<string, string> | undefined
}

export interface CellDifference {
  column: string
  expected: string
  actual: string
}

/** The first line of output that differs from the comparison file. */
export interface Mismatch {
  file: string
  line: number
  /** Whole lines. One is missing where the comparison file is too short or too long. */
  expected?: string
  actual?: string
  /** The cells that differ, without their padding. */
  cells: CellDifference[]
}

export interface ScriptResult {
  /** The file's name. */
  script: string
  /** `sources`, or the names of the prebuilt files that this verdict is about. */
  ran: string
  /** The script's name, with what ran where the script has several verdicts. */
  title: string
  passed: boolean
  /**
   * `failed`: the output differs, or the program faulted. `error`: the script cannot be run.
   * `skipped`: it tests hardware, compares nothing, is meant to be watched, or would run
   * nothing that is prebuilt.
   */
  status: 'passed' | 'failed' | 'error' | 'skipped'
  /** One line. `formatScriptResult` gives the whole verdict. */
  message: string
  /** What else the user should know: that the cycles ran out, or which file was not what ran. */
  notes: string[]
  machine: 'cpu' | 'vm' | 'hardware'
  /** Instructions, or VM steps, that the script asked for. */
  cycles: number
  /** The text that the course's tools write to the `.out` file. */
  output: string
  /** The name given to `output-file`, without any folder. Nothing is written. */
  outputFile?: string
  echoes: string[]
  mismatch?: Mismatch
  fault?: Fault
  diagnostics: Diagnostic[]
}
