import {
  ARG,
  ENTRY,
  FRAME_SIZE,
  HEAP_BASE,
  KBD,
  LCL,
  RAM_SIZE,
  SCREEN,
  SP,
  THAT,
  toWord,
} from '@nandpack/core'
import type { VmModule } from '@nandpack/vm'
import {
  Action,
  decode,
  type StaticAddresses,
  staticsInBlocks,
  UNDEFINED,
  type VmCode,
  type VmInstruction,
} from './decode.ts'
import {
  Abandoned,
  describeCause,
  type MemoryMistake,
  type VmFault,
  type VmPlace,
} from './fault.ts'
import { start, type VmStart } from './start.ts'

export interface VmOptions {
  /** Default `auto`. */
  bootstrap?: VmStart
  /** Default: the official VM emulator's. */
  statics?: StaticAddresses
  onScreenWrite?: (address: number, value: number) => void
  /** Gives the key for each read of the keyboard. Without it, the key is `ram[KBD]`. */
  readKey?: () => number
  /** Asked before each instruction. A mistake is a fault, and the instruction does not run. */
  inspect?: (vm: ReferenceVm) => MemoryMistake | undefined
}

export interface PendingCall {
  /** The index of the `call` in `code.instructions`. */
  at: number
  /** Where its frame starts in RAM: the cell of the return address. */
  frame: number
}

export type VmStop = 'halt' | 'limit' | 'fault'

/** The meaning of VM code, one command at a time: after each, RAM is as the book has it. */
export class ReferenceVm {
  readonly ram = new Int16Array(RAM_SIZE)
  readonly code: VmCode
  /** The index in `code.instructions` of the next instruction, and of the last that took a step. */
  pc: number
  previous = -1
  /** As the official emulator counts them: most labels are free. */
  steps = 0
  fault: VmFault | undefined
  /** The pending calls, outermost first. Kept apart from RAM, which a program may overwrite. */
  readonly calls: PendingCall[] = []
  readonly #modules: VmModule[]
  readonly #options: VmOptions
  #countedLabel: number
  /** The last backward jump and SP at it, while nothing that a later lap could see has changed. */
  #idleJump = -1
  #idleSp = 0

  constructor(modules: VmModule[], options: VmOptions = {}) {
    this.#modules = modules
    this.#options = options
    this.code = decode(modules, options.statics ?? staticsInBlocks(modules))
    this.pc = start(options.bootstrap ?? 'auto', this.code, modules, this.ram)
    this.#countedLabel = this.pc
  }

  /** The instruction that runs next. */
  get instruction(): VmInstruction {
    return this.code.instructions[this.pc]
  }

  /** Takes up to `steps` steps. A halt loop may be run again, since RAM may have been poked. */
  run(steps = Number.POSITIVE_INFINITY): VmStop {
    this.#idleJump = -1
    const limit = this.steps + steps
    while (this.steps < limit) {
      const stop = this.advance()
      if (stop) return stop
    }
    return 'limit'
  }

  /** Runs exactly one instruction, even if it is only a label. */
  advance(): 'halt' | 'fault' | undefined {
    if (this.fault) return 'fault'
    try {
      const mistake = this.#options.inspect?.(this)
      if (mistake) throw new Abandoned(mistake)
      return this.#execute(this.instruction) ? undefined : 'halt'
    } catch (thrown) {
      if (!(thrown instanceof Abandoned)) throw thrown
      const { cause } = thrown
      this.fault = { ...cause, message: describeCause(cause), stack: this.callStack() }
      return 'fault'
    }
  }

  /** Innermost first. */
  callStack(): VmPlace[] {
    return [...this.calls, { at: this.pc }].reverse().flatMap(({ at }) => {
      const { module, index, owner } = this.code.instructions[at]
      if (module < 0) return []
      const { source, commands } = this.#modules[module]
      const { line, column } = commands[index]
      return [{ function: owner, file: source.name, line, column }]
    })
  }

  /** A script's `line`: the last command run, numbered within its function, labels left out. */
  get line(): string {
    const { instructions, commandCount } = this.code
    if (this.previous < 0 || this.previous >= commandCount) return ''
    let number = 0
    for (let at = this.previous; at > 0 && instructions[at - 1].next === at; at--) {
      if (instructions[at - 1].action !== Action.label) number++
    }
    return `${instructions[this.previous].owner ?? ''}.${number}`
  }

  /** Whether the program goes on. */
  #execute(instruction: VmInstruction): boolean {
    const { ram, pc } = this
    const { operand, target } = instruction
    const operate = instruction.operate as (left: number, right?: number) => number
    let next = instruction.next
    let idle = false
    switch (instruction.action) {
      case Action.pushConstant:
        this.#push(operand)
        break
      case Action.pushCell:
        this.#push(this.#read(target))
        break
      case Action.pushThrough:
        this.#push(this.#read(toWord(ram[target] + operand)))
        break
      case Action.popCell:
        this.#write(target, this.#pop())
        break
      case Action.popThrough:
        this.#write(toWord(ram[target] + operand), this.#pop())
        break
      case Action.operateOnOne:
        this.#push(operate(this.#pop()))
        break
      case Action.operateOnTwo: {
        const right = this.#pop()
        this.#push(operate(this.#pop(), right))
        break
      }
      case Action.label:
        this.pc = next
        // The official emulator spends a step on a first label, and on one just past a jump's target.
        if (pc !== this.#countedLabel) return true
        this.#countedLabel = -1
        break
      case Action.goto:
      case Action.ifGoto:
        if (instruction.action === Action.ifGoto && this.#pop() === 0) break
        next = target
        this.#countedLabel = target + 1
        idle = target < pc && this.#lapWasIdle()
        break
      case Action.function:
        if (instruction.owner === 'Sys.error') {
          throw new Abandoned({ kind: 'sys-error', code: this.#read(ram[ARG]) })
        }
        for (let local = 0; local < operand; local++) this.#push(0)
        break
      case Action.call:
        this.#call(instruction)
        next = target
        break
      case Action.return:
        next = this.#return()
        break
      case Action.missingReturn:
        throw new Abandoned({ kind: 'missing-return', name: instruction.owner ?? '' })
      case Action.halt:
        return false
    }
    this.previous = pc
    this.pc = next
    this.steps++
    return !idle
  }

  #call({ target, operand, command }: VmInstruction): void {
    const { ram } = this
    if (target === UNDEFINED) {
      const name = command?.op === 'call' ? command.name : ENTRY
      throw new Abandoned({ kind: 'undefined-function', name })
    }
    this.#push(this.pc + 1)
    for (let pointer = LCL; pointer <= THAT; pointer++) this.#push(ram[pointer])
    ram[ARG] = ram[SP] - FRAME_SIZE - operand
    ram[LCL] = ram[SP]
    this.calls.push({ at: this.pc, frame: ram[SP] - FRAME_SIZE })
  }

  #return(): number {
    const { ram, code } = this
    const frame = ram[LCL] - FRAME_SIZE
    const address = this.#read(frame)
    this.#write(ram[ARG], this.#pop())
    ram[SP] = ram[ARG] + 1
    for (let pointer = THAT; pointer >= LCL; pointer--) ram[pointer] = this.#read(frame + pointer)
    // A word cannot hold every index, so the pending call supplies the rest where it agrees.
    const call = this.calls.pop()?.at
    if (call !== undefined && toWord(call + 1) === address) return code.instructions[call].next
    return address >= 0 && address < code.commandCount ? address : code.halt
  }

  #lapWasIdle(): boolean {
    const idle = this.#idleJump === this.pc && this.#idleSp === this.ram[SP]
    this.#idleJump = this.pc
    this.#idleSp = this.ram[SP]
    return idle
  }

  #push(value: number): void {
    const address = this.ram[SP]
    if (address >= HEAP_BASE) throw new Abandoned({ kind: 'stack-overflow' })
    if (address < 0) throw new Abandoned({ kind: 'bad-address', address })
    this.ram[address] = value
    this.ram[SP]++
  }

  #pop(): number {
    const address = --this.ram[SP]
    if (address < this.#idleSp) this.#idleJump = -1
    return this.#read(address)
  }

  #read(address: number): number {
    if (address >= 0 && address < KBD) return this.ram[address]
    if (address !== KBD) throw new Abandoned({ kind: 'bad-address', address })
    this.#idleJump = -1
    if (this.#options.readKey) this.ram[KBD] = this.#options.readKey()
    return this.ram[KBD]
  }

  #write(address: number, value: number): void {
    if (address < 0 || address > KBD) throw new Abandoned({ kind: 'bad-address', address })
    this.#idleJump = -1
    if (address === KBD) return
    this.ram[address] = value
    if (address >= SCREEN) this.#options.onScreenWrite?.(address, value)
  }
}
