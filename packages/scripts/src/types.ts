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
  /** Reads the chips of earlier projects. They only serve to count a chip's Nands. */
  readEarlierChips?: () => Record<string, string>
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
   * `skipped`: it compares nothing, is meant to be watched, or would run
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
  /** For a chip, its warnings too. */
  diagnostics: Diagnostic[]
  /** For a chip: the files that the verdict rests on. */
  read?: string[]
  /** The file of the chip that it loaded, or tried to. */
  chip?: string
  waveform?: Waveform
  /** In a chip's own verdict. */
  cost?: Cost
}

export type Verdict = Pick<ScriptResult, 'status' | 'message'> & Partial<ScriptResult>

/** A chip's pins after each `eval`, `tick` and `tock` of a script. */
export interface Waveform {
  moments: Moment[]
  signals: Signal[]
  /** Whether the earliest moments were dropped, for the limit. */
  isCut: boolean
}

export interface Moment {
  /** `3`, or `3+` between a tick and its tock. */
  time: string
  /** Of the script's command. */
  line: number
  /** The line of the output, and so of the comparison file, that shows this moment. */
  row?: number
}

export interface Signal {
  name: string
  width: number
  /** `state` is that of a part which the script names, such as `DRegister[]`. */
  kind: 'input' | 'output' | 'internal' | 'state'
  /** One for each moment. Those of 16 bits are signed. */
  values: number[]
}

export interface Cost {
  nands: number
  /** Built-in parts besides `Nand` and `DFF`, whose Nands are not counted. */
  builtIns: string[]
  /** The most Nands that a signal passes in one cycle. Missing where built-in logic hides some. */
  longestPath?: number
  /** Whether some of the parts that were counted come from earlier projects' folders. */
  usesEarlierParts?: boolean
}
