import { Encoder, encodeSections, I32, Op, Section } from './encoder.ts'
import { Local } from './layout.ts'

const FUNCTION_REFERENCE = 0x70

/** What all the modules of one machine share. */
export interface Shared {
  memory: WebAssembly.Memory
  table: WebAssembly.Table
}

export type Run = (a: number, d: number, fuel: number, pc: number) => number

/** A module of functions that take their places in the shared table from `first` on. */
export function linkedModule(bodies: Encoder[], first: number): WebAssembly.Module {
  const imports = new Encoder().name('').name('memory').append([2, 0, 0])
  imports.name('').name('table').append([1, FUNCTION_REFERENCE, 0, 0])
  const places = new Encoder().op(0).const(first).op(Op.end).unsigned(bodies.length)
  for (let index = 0; index < bodies.length; index++) places.unsigned(index)
  const parameters = new Array<number>(Local.firstFree).fill(I32)
  const bytes = encodeSections(parameters.length, bodies, [
    [Section.type, 1, [0x60, parameters.length, ...parameters, 1, I32]],
    [Section.import, 2, imports.bytes],
    [Section.function, bodies.length, new Uint8Array(bodies.length)],
    [Section.element, 1, places.bytes],
  ])
  return new WebAssembly.Module(bytes)
}

export function link(module: WebAssembly.Module, { memory, table }: Shared): void {
  new WebAssembly.Instance(module, { '': { memory, table } })
}
