import { C_INSTRUCTION, disassemble, isAInstruction, KBD, RAM_SIZE, SP } from '@nandpack/core'
import type { Tags } from './checks.ts'
import { HaltLoops } from './halt-loops.ts'
import { type Executable, NO_STACK_LIMIT, type Probes } from './machine.ts'

/**
 * The interpreter's cases, by number. After the special ones come the commonest instructions of
 * translated code. `D;J` stands for every jump on D.
 */
const FORMS = `undecoded pause @ other 0;JMP D;J D=A A=A-1 A=A+1 D=M A=M A=M-1 A=M+1 A=D+M D=D+M
  D=D-M D=M-D M=D M=M+1 M=D+M AM=M+1 AM=M-1 low:D=M low:M=D checked`.split(/\s+/)
const [UNDECODED, PAUSE, LITERAL, OTHER, ALWAYS_JUMP] = FORMS.keys()
const [LOW_READ, LOW_WRITE, CHECKED] = [...FORMS.keys()].slice(-3)

/** Set where an instruction stands for the `@literal` in its high half and the one that follows. */
const FUSED = 0x8000

const NOTHING: ReadonlySet<number> = new Set()
const formsByWord = new Map<number, number>()

/** The ROM as the interpreter reads it. Stops are built in, so other code never checks for them. */
export class DecodedRom {
  readonly haltLoops: HaltLoops
  /** Filled in as it runs. One longer than the ROM, for the pause at its end. */
  readonly instructions: Int32Array
  /** By RAM address: a write needs a closer look if its value plus this is above 32767. */
  readonly writeBias = new Int32Array(RAM_SIZE)
  lastReadable = KBD
  tags: Tags | undefined
  #stops = NOTHING
  #watchpoints = NOTHING

  constructor(readonly program: Executable) {
    this.haltLoops = new HaltLoops(program)
    this.instructions = new Int32Array(program.rom.length + 1)
    this.#watch(NOTHING)
  }

  attach({ stops, watchpoints, inspector }: Probes): void {
    this.tags = inspector?.tags
    if (stops !== this.#stops) {
      for (const address of [...this.#stops, ...stops]) {
        this.instructions[address] = this.instructions[address - 1] = UNDECODED
      }
      this.#stops = stops
    }
    if (watchpoints !== this.#watchpoints) this.#watch(watchpoints)
  }

  /** Whether a run may end on arriving at `address`. */
  pausesAt(address: number): boolean {
    if (address >= this.program.rom.length) return true
    return this.haltLoops.mayStartAt(address) || this.#stops.has(address)
  }

  /** Makes sure that the interpreter knows the code from `start` up to the next sure jump. */
  decodeFrom(start: number): void {
    const { instructions } = this
    for (let address = start; instructions[address] === UNDECODED; address++) {
      instructions[address] = this.#decode(address)
      if (instructions[address] === ALWAYS_JUMP) break
    }
  }

  #decode(address: number): number {
    const { rom, checks } = this.program
    if (this.pausesAt(address) || checks?.[address]?.always) return PAUSE
    const word = rom[address]
    if (!isAInstruction(word)) return this.#formAt(address)
    const isAlone = this.pausesAt(address + 1) || isAInstruction(rom[address + 1])
    return (word << 16) | (isAlone ? LITERAL : FUSED | this.#formAt(address + 1))
  }

  #formAt(address: number): number {
    const form = formOf(this.program.rom[address])
    const check = this.program.checks?.[address]
    if (!check) return form
    if (check.tagged || check.always) return CHECKED
    return FORMS[form] === 'D=M' ? LOW_READ : FORMS[form] === 'M=D' ? LOW_WRITE : CHECKED
  }

  #watch(watchpoints: ReadonlySet<number>): void {
    const { writeBias, program } = this
    for (const address of this.#watchpoints) writeBias[address] = 0
    writeBias[SP] = NO_STACK_LIMIT - (program.stackLimit ?? NO_STACK_LIMIT)
    for (const address of watchpoints) writeBias[address] = 0x10000
    this.lastReadable = watchpoints.has(KBD) ? KBD - 1 : KBD
    this.#watchpoints = watchpoints
  }
}

function formOf(word: number): number {
  let form = formsByWord.get(word)
  if (form === undefined) {
    const mnemonic = disassemble(word | C_INSTRUCTION)?.replace(/^D;J..$/, 'D;J')
    form = Math.max(OTHER, FORMS.indexOf(mnemonic ?? ''))
    formsByWord.set(word, form)
  }
  return form
}
