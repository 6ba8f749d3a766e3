import {
  ARG,
  FRAME_SIZE,
  HEAP_BASE,
  LCL,
  type Mode,
  SP,
  STACK_BASE,
  STATIC_BASE,
  TEMP,
  TEMP_COUNT,
  THIS,
  toWord,
} from '@nandpack/core'
import { type ReferenceVm, VmAction, type VmInstruction } from '@nandpack/emulator'

/** Each promises less than the one before it, apart from the last two. */
export const MODES: Mode[] = ['none', 'standard', 'speed', 'size']

/** Optimised programs keep fixed frames at the top of the stack area. */
const DEEPEST_STACK = 1400

/** Words of the stack's area that no generated program's stack reaches, and that some use by address. */
export const SPARE_STACK: [start: number, end: number] = [1900, HEAP_BASE]

const POPS = new Map<number, number>([
  [VmAction.popCell, 1],
  [VmAction.popThrough, 1],
  [VmAction.operateOnOne, 1],
  [VmAction.operateOnTwo, 2],
  [VmAction.ifGoto, 1],
])

/**
 * Runs a program to its end, and gives the modes that promise what it relies on: none of them if
 * it reads a return address, say, or does not end. Generators and the shrinker may then be
 * careless.
 */
export function promisedModes(vm: ReferenceVm, mostSteps: number, namesSpareStack = false): Mode[] {
  const reliance = new Reliance(vm, namesSpareStack)
  while (vm.steps < mostSteps && reliance.modeCount > 0) {
    reliance.note(vm.instruction)
    if (!vm.advance()) continue
    const kind = vm.fault?.kind
    if (kind === 'bad-address' || kind === 'stack-overflow') break
    return MODES.slice(0, reliance.modeCount)
  }
  return []
}

class Reliance {
  modeCount = MODES.length
  readonly #vm: ReferenceVm
  /** Where each activation's working stack starts. */
  readonly #bases: number[]
  /** Cells below this have not been pushed or popped since the last label, entry or return. */
  #settled = HEAP_BASE
  /** THIS and THAT, while they hold a constant that the commands just before put there. */
  readonly #visible = new Set<number>()

  readonly #namesSpareStack: boolean

  constructor(vm: ReferenceVm, namesSpareStack: boolean) {
    this.#namesSpareStack = namesSpareStack
    this.#vm = vm
    this.#bases = [vm.ram[SP]]
  }

  /** Looks at an instruction that is about to run. */
  note({ action, operand, target }: VmInstruction): void {
    const { ram, calls, code, pc } = this.#vm
    const sp = ram[SP] - (POPS.get(action) ?? 0)
    const frame = calls.at(-1)?.frame
    const floor = frame === undefined ? STACK_BASE : frame + FRAME_SIZE
    if (sp < floor || sp > DEEPEST_STACK) this.#holdsUpTo(undefined)
    this.#settled = Math.min(this.#settled, sp)
    switch (action) {
      case VmAction.pushThrough:
      case VmAction.popThrough:
        this.#access(target, toWord(ram[target] + operand), sp, action === VmAction.popThrough)
        return
      case VmAction.popCell:
        if (code.instructions[pc - 1]?.action === VmAction.pushConstant) this.#visible.add(target)
        else this.#visible.delete(target)
        return
      case VmAction.call:
        if (sp - operand < floor) this.#holdsUpTo(undefined)
        this.#bases.push(0)
        return
      case VmAction.function:
        this.#bases[this.#bases.length - 1] = sp + operand
        break
      case VmAction.return:
        if (frame === undefined || ram[LCL] !== floor) this.#holdsUpTo(undefined)
        else if (ram[ARG] > frame || ram[ARG] < STACK_BASE) this.#holdsUpTo(undefined)
        this.#bases.pop()
        break
      case VmAction.label:
        break
      default:
        return
    }
    this.#settled = HEAP_BASE
    this.#visible.clear()
  }

  /** `sp` is without the value that is being stored. */
  #access(pointer: number, address: number, sp: number, writes: boolean): void {
    if (address >= HEAP_BASE || (address >= STATIC_BASE && address < STACK_BASE)) return
    const { ram, calls } = this.#vm
    if (pointer >= THIS && address >= SPARE_STACK[0] && this.#namesSpareStack) return
    const base = this.#bases[this.#bases.length - 1]
    if (pointer >= THIS && !this.#visible.has(pointer)) this.#holdsUpTo('standard')
    if (writes) this.#visible.delete(address)
    // An index past the locals is plain to see, so it finds the working stack up to date.
    const isPastLocals = pointer === LCL && address >= base && this.#vm.instruction.owner
    if (address === SP) {
      if (sp !== base) this.#holdsUpTo('none')
      if (writes && ram[sp] > sp) this.#holdsUpTo(undefined)
    } else if (address < STATIC_BASE) {
      if (address >= TEMP + TEMP_COUNT) this.#holdsUpTo(undefined)
    } else if (address >= sp || calls.some(({ frame }) => frame === address)) {
      this.#holdsUpTo(undefined)
    } else if (address >= this.#settled && !isPastLocals) {
      this.#holdsUpTo('none')
    }
  }

  #holdsUpTo(mode: Mode | undefined): void {
    this.modeCount = Math.min(this.modeCount, mode ? MODES.indexOf(mode) + 1 : 0)
  }
}
