/** Runs compiled Jack as far as each thing that another class, or the user, could notice. */
import {
  ARG,
  KBD,
  LCL,
  quote,
  SP,
  STACK_BASE,
  sourceFile,
  TEMP,
  THIS,
  toWord,
} from '@nandpack/core'
import { ReferenceVm, VmAction, type VmInstruction } from '@nandpack/emulator'
import { type FunctionNames, parseVm, type VmModule } from '@nandpack/vm'
import { checked, type Heap, HostOs, Refused, SLACK } from './host-os.ts'
import { STATEMENT_MARK, VALUE_MARK } from './marks.ts'

export interface Event {
  /** The last two come only from marked code: see marks.ts. */
  kind: 'call' | 'allocate' | 'return' | 'store' | 'end' | 'fault' | 'statement' | 'assign'
  /** The function that is called or returns, or what the fault is. */
  name: string
  values: string[]
  at: VmInstruction
  /** The last jump since the event before, in the same function. */
  jump?: VmInstruction
  /** In marked code, where the statement that is running began. */
  statement?: VmInstruction
  /** For a store: whether it goes to the cell that was last read through `that`. */
  isToLastRead?: boolean
}

/** What both runs of a program share. */
export interface Shared {
  /** VM code that calls the program. */
  driver: string
  functions: Map<string, FunctionNames & { fields: number }>
  heap: Heap
}

interface Frame {
  name: string
  arguments: number
  locals: number
  /** Whether it is, or was called by, one of the `UNWATCHED`. */
  isUnwatched: boolean
  statement?: VmInstruction
}

/** A compiler may fold these away, or build its strings in its own way. */
const UNWATCHED = new Set(['Math.multiply', 'Math.divide', 'String.new', 'String.appendChar'])
const ALLOCATORS = new Set(['Memory.alloc', 'Array.new'])
const ARGUMENT_COUNTS: Record<string, number> = {
  'Math.multiply': 2,
  'Math.divide': 2,
  'String.new': 1,
  'String.appendChar': 2,
}

/** What the OS's own code leaves in `temp 0`. */
const SCRIBBLE = 21845

export class Run {
  steps = 0
  /** Whether a condition has been neither true nor false, which compilers may take either way. */
  hasOddCondition = false
  readonly #vm: ReferenceVm
  readonly #os: HostOs
  readonly #functions: Shared['functions']
  readonly #frames: Frame[] = [{ name: '', arguments: 0, locals: 0, isUnwatched: false }]
  #lastRead = -1

  constructor(modules: VmModule[], { driver, functions, heap }: Shared) {
    const all = [...modules, parseVm(sourceFile('driver.vm', driver))]
    const vm = new ReferenceVm(all, { bootstrap: 'none', readKey: () => this.#os.read(KBD) })
    vm.pc = vm.code.instructions.findIndex(({ module }) => module === modules.length)
    vm.ram.fill(STACK_BASE, SP, ARG + 1)
    this.#vm = vm
    this.#os = new HostOs(vm.ram, heap)
    this.#functions = functions
  }

  /** Undefined if nothing happens within so many steps. */
  next(steps: number): Event | undefined {
    let jump: VmInstruction | undefined
    for (const limit = this.steps + steps; this.steps < limit; this.steps++) {
      const at = this.#vm.instruction
      const frame = this.#frames[this.#frames.length - 1]
      const { statement } = frame
      let seen: Seen | undefined
      try {
        seen = this.#step(at, frame)
      } catch (error) {
        if (!(error instanceof Refused)) throw error
        seen = { kind: 'fault', name: error.message, values: [] }
      }
      if (seen && (!frame.isUnwatched || seen.kind === 'fault')) {
        const { kind, name, values, isToLastRead } = seen
        return { kind, name, values, isToLastRead, at, jump, statement }
      }
      const isJump = at.action === VmAction.goto || at.action === VmAction.ifGoto
      if (isJump && !frame.isUnwatched) jump = at
    }
    return undefined
  }

  #step(at: VmInstruction, frame: Frame): Seen | undefined {
    const { ram } = this.#vm
    const { action, operand, target, command } = at
    const top = ram[ram[SP] - 1]
    if (ram[SP] - operandsOf(at) < ram[LCL] + frame.locals && action !== VmAction.function) {
      throw new Refused(`runs \`${command?.op}\` with too few values on the stack`)
    }
    let seen: Seen | undefined
    if (action === VmAction.halt) return { kind: 'end', name: '', values: [] }
    if (command?.op === 'call') return this.#call(at, command.name, frame)
    if (action === VmAction.function) frame.locals = operand
    if (action === VmAction.ifGoto && top !== 0 && top !== -1) this.hasOddCondition = true
    if (action === VmAction.return) {
      // Nothing may depend on what a void subroutine returns.
      const isVoid = this.#functions.get(frame.name)?.returnType === 'void'
      if (isVoid) ram[ram[SP] - 1] = 0
      seen = { kind: 'return', name: frame.name, values: isVoid ? [] : [this.#os.show(top)] }
      if (this.#frames.length > 1) this.#frames.pop()
    } else if (action === VmAction.pushThrough || action === VmAction.popThrough) {
      const size = target === LCL ? frame.locals : frame.arguments
      if (target >= THIS) seen = this.#access(at, frame, top)
      else if (operand >= size) {
        const segment = target === LCL ? 'local' : 'argument'
        throw new Refused(`uses \`${segment} ${operand}\` where that segment's size is ${size}`)
      }
    }
    this.#advance()
    return seen
  }

  #advance(): void {
    if (this.#vm.advance() !== 'fault') return
    const { fault } = this.#vm
    if (fault?.kind === 'missing-return') throw new Refused('runs off its end with no `return`')
    if (fault?.kind !== 'stack-overflow') throw new Refused(`faults: ${fault?.message}`)
    throw new Refused('overflows the stack. Each `do` must drop the value that its call returns')
  }

  #access(
    { action, target, operand }: VmInstruction,
    frame: Frame,
    value: number,
  ): Seen | undefined {
    const { ram } = this.#vm
    const address = checked(toWord(ram[target] + operand))
    if (action === VmAction.pushThrough) {
      if (target !== THIS) this.#lastRead = address
      return undefined
    }
    // How an object is laid out is the compiler's choice, so fields show only in what is done with them.
    const { kind = 'function', fields = 0 } = this.#functions.get(frame.name) ?? {}
    const offset = address - ram[THIS]
    if (kind !== 'function' && offset >= 0 && offset < fields + SLACK) return undefined
    const values = [`${address}`, this.#os.show(value)]
    return { kind: 'store', name: '', values, isToLastRead: address === this.#lastRead }
  }

  #call(at: VmInstruction, name: string, frame: Frame): Seen | undefined {
    const vm = this.#vm
    const { ram } = vm
    const base = ram[SP] - at.operand
    const given: number[] = []
    for (let address = base; address < ram[SP]; address++) given.push(ram[address])
    const values = given.map((value) => this.#os.show(value))
    let seen: Seen | undefined = { kind: 'call', name, values }
    const mark = name === 'Memory.poke' && given[0] >= VALUE_MARK ? given[0] : undefined
    if (mark) {
      if (mark === STATEMENT_MARK) frame.statement = at
      seen = {
        kind: mark === STATEMENT_MARK ? 'statement' : 'assign',
        name: '',
        values: values.slice(1),
      }
    } else if (ALLOCATORS.has(name) && given.length === 1) {
      seen = { kind: 'allocate', name: '', values }
    } else if (UNWATCHED.has(name)) {
      const count = ARGUMENT_COUNTS[name]
      if (given.length !== count)
        throw new Refused(`gives ${quote(name)} ${given.length} arguments, not ${count}`)
      seen = undefined
    } else if (name === 'Sys.halt' || name === 'Sys.error') {
      return { kind: 'end', name, values }
    }

    if (at.target >= 0 && !mark) {
      const isUnwatched = frame.isUnwatched || seen?.kind !== 'call'
      this.#advance()
      this.#frames.push({ name, arguments: at.operand, locals: 0, isUnwatched })
      return seen
    }
    ram[base] = mark ? 0 : this.#os.call(name, given)
    ram[SP] = base + 1
    ram[TEMP] = SCRIBBLE
    vm.pc = at.next
    return seen
  }
}

type Seen = Pick<Event, 'kind' | 'name' | 'values' | 'isToLastRead'>

/** How many values it takes from the stack. */
function operandsOf({ action, operand }: VmInstruction): number {
  if (action === VmAction.call) return operand
  if (action === VmAction.operateOnTwo) return 2
  return Number(TAKES_ONE.has(action))
}

const TAKES_ONE = new Set<number>([
  VmAction.popCell,
  VmAction.popThrough,
  VmAction.operateOnOne,
  VmAction.ifGoto,
  VmAction.return,
])
