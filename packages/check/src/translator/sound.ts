import {
  ARG,
  FRAME_SIZE,
  HEAP_BASE,
  isError,
  LCL,
  SCREEN,
  SP,
  STACK_BASE,
  sourceFile,
  THAT,
  THIS,
} from '@nandpack/core'
import { type ReferenceVm, VmAction } from '@nandpack/emulator'
import { parseVm, SEGMENT_POINTERS } from '@nandpack/vm'
import type { Files } from '../tool/tool.ts'
import { ReferenceRun } from '../translation/reference-run.ts'
import { startingRam } from '../translation/set-up.ts'

const MOST_STEPS = 20_000

/**
 * Whether a program ends, runs all its functions, and does only what the book defines, so that every right translator
 * agrees on it. A cut easily makes one that pops an empty stack or reads past its locals.
 */
export function isSound(files: Files): boolean {
  const modules = Object.entries(files).map(([name, text]) => parseVm(sourceFile(name, text)))
  if (modules.some(({ diagnostics }) => diagnostics.some(isError))) return false
  const reference = new ReferenceRun(modules)
  const { vm } = reference
  const { functions, instructions, topLevel } = vm.code
  const isWhole = instructions.every(
    ({ command }) => command?.op !== 'call' || functions.has(command.name),
  )
  if (!isWhole || (topLevel !== undefined && functions.size > 0)) return false
  const boots = functions.has('Sys.init')
  if (!boots && (modules.length !== 1 || functions.size > 1)) return false
  vm.ram.set(startingRam(topLevel === undefined ? 'function' : 'commands', undefined))
  if (boots) {
    // A bootstrap gives `Sys.init` no arguments, and may leave anything in THIS and THAT.
    vm.ram[ARG] = vm.ram[LCL] - FRAME_SIZE
    vm.ram[THIS] = vm.ram[THAT] = 0
  }
  const unentered = new Set(functions.keys())
  while (vm.steps < MOST_STEPS && isDefined(vm)) {
    const { action, owner } = vm.instruction
    const floor = floorOf(vm)
    unentered.delete(owner as string)
    if (action === VmAction.return && vm.calls.length === 0) return !boots && vm.ram[SP] > floor
    const needed = action === VmAction.call ? vm.instruction.operand : 0
    const { step, stop } = reference.step()
    if (stop) return stop === 'halt' && unentered.size === 0
    const isEntry = owner !== undefined && action === VmAction.function
    if (step && !isEntry && step.sp - step.operands.length - needed < floor) return false
  }
  return false
}

/** The lowest cell of the running function's own stack. */
function floorOf({ ram, code, instruction: { owner } }: ReferenceVm): number {
  if (owner === undefined) return STACK_BASE
  return ram[LCL] + code.instructions[code.functions.get(owner) as number].operand
}

/** Whether the next command keeps within its segment. */
function isDefined(vm: ReferenceVm): boolean {
  const { command, owner } = vm.instruction
  if (!command || !('segment' in command) || !(command.segment in SEGMENT_POINTERS)) return true
  const pointer = SEGMENT_POINTERS[command.segment as keyof typeof SEGMENT_POINTERS]
  const cell = vm.ram[pointer] + command.index
  if (pointer === THIS || pointer === THAT) return cell >= HEAP_BASE && cell < SCREEN
  if (owner === undefined) return true
  return cell < (pointer === LCL ? floorOf(vm) : vm.ram[LCL] - FRAME_SIZE)
}
