export { type Check, type Inspector, type Location, Tags, valueAt } from './cpu/checks.ts'
export { Cpu, type Snapshot } from './cpu/cpu.ts'
export type { MachineState, Stop } from './cpu/machine.ts'
export * from './vm/index.ts'
