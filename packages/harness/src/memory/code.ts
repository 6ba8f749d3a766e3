import {
  ARG,
  type ClassInfo,
  FRAME_SIZE,
  LCL,
  STACK_BASE,
  THIS,
  type VariableRef,
} from '@nandpack/core'
import type { Location } from '@nandpack/emulator'
import { SEGMENT_POINTERS } from '@nandpack/vm'
import type { SourceLine } from '../types/run.ts'

/** What an address in the code is part of. */
export interface Place extends SourceLine {
  function: string
  owner?: ClassInfo
  /** An index into the owner's commands. */
  command: number
}

/** A program with the book's frames, whether the CPU or the reference VM runs it. */
export interface Code {
  placeAt(address: number): Place | undefined
  /** The function alone, which is quicker to find. */
  functionAt(address: number): string | undefined
  /** The address of the call that saved this word as its return address. */
  callBefore(returnWord: number): number
  /** The RAM address of a static of the class that `address` is in. */
  staticAt(address: number, index: number): number
  /** Whether `Memory` is used in ways of its own, which may free blocks unseen. */
  freesOtherwise(): boolean
  /** The class of each static, from the first address on. */
  readonly staticOwners: (string | undefined)[]
}

/** A machine that is about to run the instruction at `pc`. */
export interface Moment {
  code: Code
  ram: ArrayLike<number>
  pc: number
}

/** A function that is under way: where it stands, and its pointers. */
export interface Call {
  address: number
  lcl: number
  arg: number
  self: number
}

/** Innermost first. Unlike `callStack`, it is cheap enough to do at every allocation. */
export function callsAt({ code, ram, pc }: Moment, most = Infinity): Call[] {
  let call: Call = { address: pc, lcl: ram[LCL], arg: ram[ARG], self: ram[THIS] }
  const calls = [call]
  while (calls.length < most) {
    const saved = call.lcl - FRAME_SIZE
    // Frames must descend, or a damaged stack could be a cycle.
    if (saved < STACK_BASE || !(ram[saved + LCL] <= saved)) break
    const address = code.callBefore(ram[saved])
    call = { address, lcl: ram[saved + LCL], arg: ram[saved + ARG], self: ram[saved + THIS] }
    calls.push(call)
  }
  return calls
}

export function locationOf(code: Code, address: number, variable: VariableRef): Location {
  const { segment, index } = variable
  if (segment === 'static') return { offset: code.staticAt(address, index) }
  return { pointer: SEGMENT_POINTERS[segment], offset: index }
}

/** The source's name for a variable, or else one such as `local 2`. */
export function nameOf(place: Place | undefined, { segment, index }: VariableRef): string {
  const owner = place?.owner
  const subroutine = owner?.subroutines.find(({ name }) => name === place?.function)
  const declared = {
    static: owner?.statics,
    this: owner?.fields,
    local: subroutine?.locals,
    argument: subroutine?.arguments,
  }[segment]
  return declared?.[index]?.name ?? `${segment} ${index}`
}

export const lineOf = ({ file, line }: SourceLine): string => `${file}:${line}`

const OS_CLASS = /^(Array|Keyboard|Math|Memory|Output|Screen|String|Sys)(\.|$)/

/** Of a class or a function, whoever wrote it. */
export const isOsName = (name: string): boolean => OS_CLASS.test(name)
