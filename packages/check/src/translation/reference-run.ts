import {
  ARG,
  FRAME_SIZE,
  LCL,
  printable,
  RAM_SIZE,
  SP,
  STATIC_BASE,
  THAT,
  THIS,
  toWord,
} from '@nandpack/core'
import { ReferenceVm, type StaticAddresses, VmAction, type VmInstruction } from '@nandpack/emulator'
import { type Command, formatCommand, type VmModule } from '@nandpack/vm'

/** A moment at which the course specifies all of RAM. */
export interface Point {
  kind: 'entry' | 'return' | 'end'
  /** The function entered, left or ended in. */
  name: string | undefined
  /** The function that has been running since the point before. */
  running: string | undefined
  /** The `call` or `return`, where there is one. */
  instruction: VmInstruction | undefined
  /** The arguments that the function was given, where it was called. */
  arguments: number | undefined
}

/** One command as it ran. */
export interface Step {
  /** In `code.instructions`. */
  index: number
  command: Command
  /** What it took from the stack, the value that it made or moved, and SP before it. */
  operands: number[]
  result: number | undefined
  sp: number
  /** The cells that it wrote, apart from SP. */
  stored: number[]
}

/** What the program has done since the point before. */
interface Stretch {
  /** How often `pop` stored to each cell. */
  stored: Map<number, number>
  staticsRead: Set<number>
  /** The first `gt` or `lt` whose operands differ by more than a word can hold. */
  overflow?: { instruction: VmInstruction; left: number; right: number }
}

/** How many values each action takes from the stack. */
const OPERANDS: Partial<Record<VmInstruction['action'], number>> = {
  [VmAction.popCell]: 1,
  [VmAction.popThrough]: 1,
  [VmAction.operateOnOne]: 1,
  [VmAction.operateOnTwo]: 2,
  [VmAction.ifGoto]: 1,
  [VmAction.return]: 1,
}

/** With no gaps, so that a high index cannot land in the stack. */
function denseStatics(modules: VmModule[]): StaticAddresses {
  let free = STATIC_BASE
  return modules.map(({ commands }) => {
    const addresses = new Map<number, number>()
    for (const command of commands) {
      if (!('segment' in command) || command.segment !== 'static') continue
      if (!addresses.has(command.index)) addresses.set(command.index, free++)
    }
    return addresses
  })
}

/** Runs the VM program from point to point, and remembers which command made each value. */
export class ReferenceRun {
  readonly vm: ReferenceVm
  readonly statics: StaticAddresses
  /** By cell: the command that last wrote it, and the step at which it did. */
  readonly writers = new Map<number, VmInstruction>()
  readonly times = new Int32Array(RAM_SIZE)
  stretch: Stretch = { stored: new Map(), staticsRead: new Set() }
  readonly #modules: VmModule[]
  #entered = false

  constructor(modules: VmModule[]) {
    this.#modules = modules
    this.statics = denseStatics(modules)
    this.vm = this.spareVm()
  }

  /** Another machine with the same program. */
  spareVm(): ReferenceVm {
    return new ReferenceVm(this.#modules, { bootstrap: 'none', statics: this.statics })
  }

  /** Undefined where the program faults or has taken `mostSteps`. */
  next(mostSteps: number): Point | undefined {
    const { vm } = this
    this.stretch = { stored: new Map(), staticsRead: new Set() }
    while (vm.steps < mostSteps) {
      const { instruction } = vm
      const { action, owner: name } = instruction
      const call = vm.code.instructions[vm.calls.at(-1)?.at ?? -1] as VmInstruction | undefined
      const given = call?.operand
      this.#entered = action === VmAction.function && !this.#entered
      if (this.#entered) {
        return { kind: 'entry', name, running: call?.owner, instruction: call, arguments: given }
      }
      const stop = this.#advance(instruction)
      if (stop === 'fault') return undefined
      if (stop || action === VmAction.return) {
        return { kind: stop ? 'end' : 'return', name, running: name, instruction, arguments: given }
      }
    }
    return undefined
  }

  /** Runs one instruction, and says what it did if it was a command. */
  step(): { step: Step | undefined; stop: 'halt' | 'fault' | undefined } {
    const { ram, instruction, pc: index } = this.vm
    const { command, action } = instruction
    const [sp, arg] = [ram[SP], ram[ARG]]
    const operands = [...ram.subarray(sp - (OPERANDS[action] ?? 0), sp)]
    const popped = this.#cellOf(instruction)
    const stop = this.#advance(instruction)
    if (!command) return { step: undefined, stop }
    const cellsFrom = (first: number, count: number): number[] =>
      Array.from({ length: count }, (_, offset) => first + offset)
    let stored = 'label' in command ? [] : [ram[SP] - 1]
    if (command.op === 'pop') stored = [popped]
    if (command.op === 'function') stored = cellsFrom(sp, command.count)
    if (command.op === 'call') stored = [...cellsFrom(sp + 1, FRAME_SIZE - 1), LCL, ARG]
    if (command.op === 'return') stored = [arg, LCL, ARG, THIS, THAT]
    const result = stored.length > 0 ? ram[stored[0]] : undefined
    return { step: { index, command, operands, result, sp, stored }, stop }
  }

  fileOf({ module }: VmInstruction): string {
    return this.#modules[module]?.source.name ?? ''
  }

  /** Such as "`add` (Main.vm:12)". */
  describe(instruction: VmInstruction): string {
    const [{ command }, file] = [instruction, this.fileOf(instruction)]
    return printable(`\`${command && formatCommand(command)}\` (${file}:${command?.line})`)
  }

  /** The cell that a `pop` is about to write. */
  #cellOf({ action, operand, target }: VmInstruction): number {
    return action === VmAction.popThrough ? toWord(this.vm.ram[target] + operand) : target
  }

  #advance(instruction: VmInstruction): 'halt' | 'fault' | undefined {
    const { vm, stretch } = this
    const { ram } = vm
    const { action, operand, target, command } = instruction
    const stored = this.#cellOf(instruction)
    if (command?.op === 'gt' || command?.op === 'lt') {
      const [left, right] = ram.subarray(ram[SP] - 2)
      if (toWord(left - right) !== left - right) stretch.overflow ??= { instruction, left, right }
    }
    const stop = vm.advance()
    if (stop) return stop
    if (action === VmAction.pushCell && target >= STATIC_BASE) stretch.staticsRead.add(target)
    if (command?.op === 'pop') {
      stretch.stored.set(stored, (stretch.stored.get(stored) ?? 0) + 1)
      this.#wrote(stored, instruction)
    } else if (action === VmAction.function) {
      for (let local = 0; local < operand; local++) this.#wrote(ram[LCL] + local, instruction)
    } else if (command && !('label' in command) && command.op !== 'call') {
      this.#wrote(ram[SP] - 1, instruction)
    }
    return undefined
  }

  #wrote(address: number, instruction: VmInstruction): void {
    this.writers.set(address, instruction)
    this.times[address] = this.vm.steps
  }
}
