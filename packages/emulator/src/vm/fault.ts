import { KBD, quote } from '@nandpack/core'

/** Where a function stands: at its running command or, further out, at its pending call. */
export interface VmPlace {
  function: string | undefined
  file: string
  line: number
  column: number
}

/** A use of memory that the machine would carry out, and that a check has refused. */
export interface MemoryMistake {
  kind:
    | 'null-object'
    | 'null-array'
    | 'reserved-address'
    | 'out-of-bounds'
    | 'use-after-dispose'
    | 'double-dispose'
    | 'invalid-dispose'
    | 'overlapping-blocks'
    | 'outside-heap'
  message: string
}

export type VmFaultCause =
  | { kind: 'bad-address'; address: number }
  | { kind: 'stack-overflow' }
  | { kind: 'undefined-function'; name: string }
  | { kind: 'missing-return'; name: string }
  | { kind: 'sys-error'; code: number }
  | MemoryMistake

/** `stack` has the innermost function first. */
export type VmFault = VmFaultCause & { message: string; stack: VmPlace[] }

export function describeCause(cause: VmFaultCause): string {
  switch (cause.kind) {
    case 'bad-address':
      return `Address ${cause.address} is outside memory, which runs from 0 to ${KBD}`
    case 'stack-overflow':
      return 'The stack has grown into the heap'
    case 'undefined-function':
      return `${quote(cause.name)} was called, but is not defined`
    case 'missing-return':
      return `${quote(cause.name)} ran off its end with no \`return\``
    case 'sys-error':
      return `\`Sys.error\` was called with code ${cause.code}`
    default:
      return cause.message
  }
}

/** Abandons the running command. It never leaves the interpreter. */
export class Abandoned {
  readonly cause: VmFaultCause

  constructor(cause: VmFaultCause) {
    this.cause = cause
  }
}
