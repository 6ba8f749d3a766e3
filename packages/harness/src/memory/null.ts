import { type Access, HEAP_BASE, quote, THIS, type VariableRef } from '@nandpack/core'
import { type MemoryMistake, valueAt } from '@nandpack/emulator'
import { callsAt, locationOf, type Moment, nameOf } from './code.ts'
import { describeNull, traceArgument } from './null-origin.ts'

/** The mistake, if the access to `address` goes through null. */
export function nullMistake(
  moment: Moment,
  { kind, variable, mayBeNull }: Access,
  address: number,
  isWrite: boolean,
): MemoryMistake | undefined {
  const { code, ram, pc } = moment
  if (!variable) return undefined
  if (kind === 'field') return ram[THIS] === 0 ? nullObject(moment, variable, isWrite) : undefined
  // From the heap up, an array at 0 reaches just what `Memory.poke` would, and programs rely on it.
  if (!mayBeNull || address < 0 || address >= HEAP_BASE) return undefined
  if (valueAt(locationOf(code, pc, variable), ram) !== 0) return undefined
  const isArgument = variable.segment === 'argument'
  const origin = isArgument ? traceArgument(code, callsAt(moment), variable.index) : undefined
  if (isArgument && !origin?.isNull) return undefined
  const name = nameOf(code.placeAt(pc), variable)
  const passed = origin?.name ? `. ${describeNull(origin)}` : ''
  const message = `The array ${quote(name)} is null, so ${quote(`${name}[${address}]`)} cannot be ${done(isWrite)}${passed}`
  return { kind: 'null-array', message }
}

export const done = (isWrite: boolean): string => (isWrite ? 'written' : 'read')

function nullObject(moment: Moment, variable: VariableRef, isWrite: boolean): MemoryMistake {
  const { code, pc } = moment
  const place = code.placeAt(pc)
  const field = place?.owner?.fields
    ? `the field ${quote(nameOf(place, variable))}`
    : `field ${variable.index}`
  const subroutine = place?.owner?.subroutines.find(({ name }) => name === place.function)
  const origin = traceArgument(code, callsAt(moment), 0)
  const cause =
    subroutine?.objectSize !== undefined
      ? '`Memory.alloc` returned null'
      : origin?.name
        ? describeNull(origin)
        : 'The object is null'
  const message = `${cause}, so ${field} cannot be ${done(isWrite)} in ${quote(place?.function ?? '')}`
  return { kind: 'null-object', message }
}
