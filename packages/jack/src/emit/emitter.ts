import type { Position } from '@nandpack/core'
import { type BinaryOp, type Command, MAX_COMMANDS, type Segment, type UnaryOp } from '@nandpack/vm'

/** Collects VM commands, each at the Jack token that it comes from, up to one past their limit. */
export class Emitter {
  readonly commands: Command[] = []

  push(segment: Segment, index: number, { line, column }: Position): void {
    this.#add({ op: 'push', segment, index, line, column })
  }

  pushNull({ line, column }: Position): void {
    this.#add({ op: 'push', segment: 'constant', index: 0, isNull: true, line, column })
  }

  pop(segment: Segment, index: number, { line, column }: Position): void {
    this.#add({ op: 'pop', segment, index, line, column })
  }

  plain(op: UnaryOp | BinaryOp | 'return', { line, column }: Position): void {
    this.#add({ op, line, column })
  }

  flow(op: 'label' | 'goto' | 'if-goto', label: string, { line, column }: Position): void {
    this.#add({ op, label, line, column })
  }

  named(op: 'function' | 'call', name: string, count: number, { line, column }: Position): void {
    this.#add({ op, name, count, line, column })
  }

  #add(command: Command): void {
    if (this.commands.length <= MAX_COMMANDS) this.commands.push(command)
  }
}
