import type {
  Breakpoint,
  Frame,
  Harness,
  Location,
  Profile,
  Registers,
  Variable,
  Watchpoint,
} from '@nandpack/harness'
import type { Status, Stop } from './stop.ts'

/** All that the page shows of the machine at one moment. */
export interface MachineView {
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
  profile?: Profile
}

export const copyRam = ({ ram }: Harness): Int16Array => new Int16Array(ram as ArrayLike<number>)

export function viewOf(
  harness: Harness,
  stop: Stop | undefined,
  isProfiling: boolean,
): MachineView {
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
    profile: isProfiling ? debug.profile({ withoutWaiting: true }) : undefined,
  }
}
