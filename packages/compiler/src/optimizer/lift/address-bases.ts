/**
 * Finds the constants and arguments that a program uses as the base of an address. It follows
 * values through variables, fields, calls and sums, whatever the order of the commands.
 *
 *     a = 2040; a[i] = 0; b = Array.new(2000); b[1999] = 0      →      2040 is a base, 1999 is not
 */
import { HEAP_BASE, STACK_BASE } from '@nandpack/core'
import type { Segment } from '@nandpack/vm'
import type { VmFunction } from './functions.ts'

/** A constant, a sum, or a variable with all that is ever stored in it. */
interface Value {
  constant: number | undefined
  /** What it is made from, each with what is added to that. */
  inputs: [input: Value, addend?: Value][]
  users: Value[]
}

export interface AddressBases {
  /** Those in the stack's area. */
  constants: number[]
  hasArgument(functionName: string, index: number): boolean
}

export function findAddressBases(functions: Iterable<VmFunction>): AddressBases {
  const graph = new ValueGraph()
  for (const vmFunction of functions) graph.add(vmFunction)
  // What is added to a pointer into the heap or the screen is an index.
  const pointers = new Set(graph.pointers)
  for (const { users } of pointers) for (const user of users) pointers.add(user)
  const bases = new Set(graph.addresses)
  for (const { inputs } of bases) {
    for (const [input, addend] of inputs) if (!addend || !pointers.has(addend)) bases.add(input)
  }
  return {
    constants: [...bases].flatMap(({ constant = 0 }) =>
      constant >= STACK_BASE && constant < HEAP_BASE ? constant : [],
    ),
    hasArgument: (name, index) => bases.has(graph.variable(name, 'argument', index)),
  }
}

const newValue = (constant?: number): Value => ({ constant, inputs: [], users: [] })

/** A value that is not followed, such as a comparison's or an array element's. */
const UNKNOWN = newValue()

function connect(input: Value, user: Value, addend?: Value): void {
  if (input === UNKNOWN) return
  user.inputs.push([input, addend])
  input.users.push(user)
}

class ValueGraph {
  readonly addresses: Value[] = []
  /** The constants that point past the stack. */
  readonly pointers: Value[] = []
  readonly #variables = new Map<string, Value>()

  /** `owner` is a function's name, or a file's number for its statics and fields. */
  variable(owner: string | number, segment: Segment | 'result', index = 0): Value {
    const key = `${segment} ${index} ${owner}`
    if (!this.#variables.has(key)) this.#variables.set(key, newValue())
    return this.#variables.get(key) as Value
  }

  add({ name, commands, start, end, linked }: VmFunction): void {
    const stack: Value[] = []
    const pop = (): Value => stack.pop() ?? UNKNOWN
    // These are used for one thing after another, so only their latest values count.
    const pointer = [UNKNOWN, UNKNOWN]
    const registers = { pointer, temp: [] as Value[] }
    for (const command of commands.slice(start, end)) {
      if ('segment' in command) {
        const { op, segment, index } = command
        if (segment === 'this' || segment === 'that') {
          this.addresses.push(this.#sum(pointer[segment === 'this' ? 0 : 1], this.#constant(index)))
        }
        if (segment === 'constant') {
          stack.push(this.#constant(index))
        } else if (segment === 'pointer' || segment === 'temp') {
          if (op === 'push') stack.push(registers[segment][index] ?? UNKNOWN)
          else registers[segment][index] = pop()
        } else if (segment === 'that') {
          if (op === 'push') stack.push(UNKNOWN)
          else pop()
        } else {
          const owner = segment === 'static' || segment === 'this' ? linked.file : name
          if (op === 'push') stack.push(this.variable(owner, segment, index))
          else connect(pop(), this.variable(owner, segment, index))
        }
      } else if (command.op === 'call') {
        const passed = stack.splice(Math.max(0, stack.length - command.count))
        for (const [index, value] of passed.entries()) {
          connect(value, this.variable(command.name, 'argument', index))
        }
        stack.push(this.variable(command.name, 'result'))
      } else if (command.op === 'return') {
        connect(pop(), this.variable(name, 'result'))
      } else if (command.op === 'if-goto') {
        pop()
      } else if (command.op === 'add' || command.op === 'or') {
        stack.push(this.#sum(pop(), pop()))
      } else if (command.op === 'sub') {
        pop()
      } else if (command.op === 'neg' || command.op === 'not') {
        stack.splice(-1, 1, UNKNOWN)
      } else if (!('label' in command) && command.op !== 'function') {
        stack.splice(-2, 2, UNKNOWN)
      }
    }
  }

  #constant(constant: number): Value {
    if (constant < STACK_BASE) return UNKNOWN
    const value = newValue(constant)
    if (constant >= HEAP_BASE) this.pointers.push(value)
    return value
  }

  #sum(one: Value, other: Value): Value {
    if (one === UNKNOWN || other === UNKNOWN) return one === UNKNOWN ? other : one
    const sum = newValue()
    connect(one, sum, other)
    connect(other, sum, one)
    return sum
  }
}
