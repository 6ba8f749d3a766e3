export {
  Action as VmAction,
  type StaticAddresses,
  type VmCode,
  type VmInstruction,
} from './decode.ts'
export { describeCause, type MemoryMistake, type VmFaultCause } from './fault.ts'
export { ReferenceVm } from './reference-vm.ts'
export type { VmStart } from './start.ts'
