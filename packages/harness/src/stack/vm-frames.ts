import type { ClassInfo } from '@nandpack/core'
import type { ReferenceVm } from '@nandpack/emulator'
import { describeClass, type VmModule } from '@nandpack/vm'
import type { Frame } from '../types/run.ts'
import { readFrame } from './frames.ts'
import { bookFrame, callersPointers, pointersIn } from './layout.ts'

/** The reference VM's activation records. Their addresses are indexes of VM commands. */
export function vmCallStack(vm: ReferenceVm, modules: VmModule[]): Frame[] {
  const { ram, code } = vm
  const frames: Frame[] = []
  const classes: ClassInfo[] = []
  let pointers = pointersIn(ram)
  for (const address of [vm.pc, ...vm.calls.map(({ at }) => at).reverse()]) {
    const { module, index, owner } = code.instructions[address]
    if (module < 0) break
    const { source, commands } = modules[module]
    const entry = owner === undefined ? undefined : code.functions.get(owner)
    const layout = bookFrame(pointers, entry === undefined ? 0 : code.instructions[entry].operand)
    const line = { file: source.name, line: commands[index].line }
    const place = { function: owner ?? source.name, address, source: line }
    classes[module] ??= describeClass(modules[module])
    frames.push(readFrame(place, layout, ram, { owner: classes[module], command: index }))
    if (layout.saved === undefined) break
    pointers = callersPointers(ram, layout.saved, pointers)
  }
  return frames
}
