import type {
  Breakpoint,
  Frame,
  Harness,
  Location,
  Registers,
  Reload,
  Variable,
  Watchpoint,
} from '@nandpack/harness'
import type { Counted } from './counts.ts'
import type { Status, Stop } from './stop.ts'

/** All that the page shows of the machine at one moment. */
export interface MachineView {
  /** The program's. */
  id?: string
  status: Status
  message?: string
  /** What else the user should know of the stop. */
  note?: string
  cycles: number
  canStepBack: boolean
  registers: Registers
  ram: Int16Array
  location: Location
  frames: Frame[]
  statics: Variable[]
  breakpoints: readonly Breakpoint[]
  watchpoints: readonly Watchpoint[]
  profile?: Counted
  /** How often the user has run, paused, reset or stepped, and whether the last was a step. */
  commands?: number
  hasStepped?: boolean
  /** What the last change did, until something else has happened. */
  reload?: Reload
  /** The cells that each run starts with, because the user has set them. */
  inputs?: [address: number, value: number][]
}

export const copyRam = ({ ram }: Harness): Int16Array => new Int16Array(ram as ArrayLike<number>)

export function viewOf(harness: Harness, stop: Stop | undefined): MachineView {
  const { cycles, registers, fault, debug } = harness
  return {
    ...(stop ?? { status: 'running' }),
    cycles,
    canStepBack: cycles > debug.earliestCycle,
    registers,
    ram: copyRam(harness),
    location: fault ? { address: fault.address, source: fault.source } : debug.location(),
    frames: fault?.stack ?? debug.callStack(),
    statics: debug.statics(),
    breakpoints: debug.breakpoints,
    watchpoints: debug.watchpoints,
  }
}
