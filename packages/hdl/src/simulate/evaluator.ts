import { maskOf } from '../design/design.ts'
import { inputsReaching } from '../netlist/expansion.ts'
import { compute, type Gate, Op } from '../netlist/gates.ts'
import { coneOf, type Netlist, storedGates } from '../netlist/netlist.ts'

/** For each gate: its `op`, `id`, mask and `value`, and the ids of three arguments. */
const STRIDE = 7

/**
 * What a bank holds. It never changes, so all the banks that nothing has written share one, and a
 * result worked out for one of them serves the rest.
 */
export interface BankState {
  registers: Int32Array
  banks: BankState[]
  /** The last value read from each output, and the inputs that gave it. */
  reads: { inputs: number[]; value: number }[]
  /** The last state that followed it, and the inputs that gave that. */
  step?: { inputs: number[]; next: BankState }
}

/** Works out the values of a netlist's gates, one after another. */
export class Evaluator {
  readonly netlist: Netlist
  /** By `id`. */
  readonly values: Int32Array
  memories: Uint16Array[] = []
  banks: BankState[]
  readonly #initial: BankState
  readonly #bankEvaluators: Evaluator[]
  readonly #outputCode: Int32Array[] = []
  readonly #outputInputs: Gate[][] = []
  #storedCode?: Int32Array

  constructor(netlist: Netlist, shared = new Map<Netlist, Evaluator>()) {
    this.netlist = netlist
    this.values = Int32Array.from(netlist.gates, ({ op, value }) =>
      op === Op.constant ? value : 0,
    )
    this.#bankEvaluators = netlist.banks.map((bank) => {
      const evaluator = shared.get(bank.netlist) ?? new Evaluator(bank.netlist, shared)
      shared.set(bank.netlist, evaluator)
      return evaluator
    })
    this.banks = this.#bankEvaluators.map((evaluator) => evaluator.#initial)
    const registers = new Int32Array(netlist.registers.length)
    this.#initial = { registers, banks: this.banks, reads: [] }
  }

  resetBanks(): void {
    this.banks = this.#initial.banks
  }

  /** The code that `run` needs to work out `roots`. */
  compile(roots: Gate[]): Int32Array {
    const gates = coneOf(this.netlist, roots).filter(({ op }) => op > Op.source)
    const code = new Int32Array(gates.length * STRIDE)
    gates.forEach(({ op, id, width, value, args }, index) => {
      const idOf = (arg: number): number => args[arg]?.id ?? 0
      code.set([op, id, maskOf(width), value, idOf(0), idOf(1), idOf(2)], index * STRIDE)
    })
    return code
  }

  run(code: Int32Array): void {
    const { values } = this
    for (let at = 0; at < code.length; at += STRIDE) {
      const op = code[at]
      const id = code[at + 1]
      const value = code[at + 3]
      const a = values[code[at + 4]]
      if (op < Op.read) {
        values[id] =
          compute(op, value, a, values[code[at + 5]], values[code[at + 6]]) & code[at + 2]
      } else {
        values[id] = op === Op.read ? this.memories[value][a] : this.#readBank(id, value)
      }
    }
  }

  /** The banks' states after the clock, once their inputs have been worked out. */
  nextBanks(): BankState[] {
    let next = this.banks
    for (let bank = 0; bank < next.length; bank++) {
      const { inputs } = this.netlist.banks[bank]
      const state = this.banks[bank]
      if (!state.step || !this.#hold(inputs, state.step.inputs)) {
        const given = this.#valuesOf(inputs)
        state.step = { inputs: given, next: this.#bankEvaluators[bank].#step(state, given) }
      }
      if (state.step.next !== state) next = next.with(bank, state.step.next)
    }
    // A state that kept the one after it would keep all later ones alive.
    if (next !== this.banks) {
      for (const state of this.banks) if (state.step?.next !== state) state.step = undefined
    }
    return next
  }

  #readBank(id: number, output: number): number {
    const { bank, pin } = this.netlist.bankOutputs[output]
    const { args } = this.netlist.gates[id]
    const state = this.banks[bank]
    const last = state.reads[pin]
    if (last && this.#hold(args, last.inputs)) return last.value
    const inputs = this.#valuesOf(args)
    const value = this.#bankEvaluators[bank].#read(state, pin, inputs)
    state.reads[pin] = { inputs, value }
    return value
  }

  #read(state: BankState, pin: number, given: number[]): number {
    const { netlist } = this
    this.#outputCode[pin] ??= this.compile([netlist.outputs[pin]])
    this.#outputInputs[pin] ??= inputsReaching(netlist, pin).map((input) => netlist.inputs[input])
    this.#load(state, this.#outputInputs[pin], given)
    this.run(this.#outputCode[pin])
    return this.values[netlist.outputs[pin].id]
  }

  #step(state: BankState, given: number[]): BankState {
    const { netlist, values } = this
    this.#storedCode ??= this.compile(storedGates(netlist))
    this.#load(state, netlist.inputs, given)
    this.run(this.#storedCode)
    let { registers } = state
    for (let index = 0; index < registers.length; index++) {
      const next = values[netlist.registers[index].next.id]
      if (next !== registers[index]) registers = registers.with(index, next)
    }
    const banks = this.nextBanks()
    const isSame = registers === state.registers && banks === state.banks
    return isSame ? state : { registers, banks, reads: [] }
  }

  #load({ registers, banks }: BankState, inputs: Gate[], given: number[]): void {
    const { netlist, values } = this
    for (let index = 0; index < inputs.length; index++) values[inputs[index].id] = given[index]
    for (let index = 0; index < registers.length; index++) {
      values[netlist.registers[index].out.id] = registers[index]
    }
    this.banks = banks
  }

  #valuesOf(gates: Gate[]): number[] {
    return gates.map(({ id }) => this.values[id])
  }

  #hold(gates: Gate[], expected: number[]): boolean {
    for (let index = 0; index < gates.length; index++) {
      if (this.values[gates[index].id] !== expected[index]) return false
    }
    return true
  }
}
