/** Follows a 0 that was passed as an argument out to where it came from. */
import { type ClassInfo, quote } from '@nandpack/core'
import {
  Assignments,
  type Command,
  type CommandRange,
  commandsOf,
  givesNumber,
  holdsAddresses,
  producerOf,
  splitFunctions,
  variableOf,
} from '@nandpack/vm'
import { type Call, type Code, lineOf, nameOf, type Place } from './code.ts'

export interface NullOrigin {
  /** False where the program chose the address 0. */
  isNull: boolean
  /** As the source has it, where it is a variable, `null` or the result of a call. */
  name?: string
  place: Place
}

interface Analysis {
  commands: Command[]
  ranges: CommandRange[]
  assignments: Assignments
}

const analyses = new WeakMap<ClassInfo, Analysis>()

function analyze(owner: ClassInfo): Analysis {
  let analysis = analyses.get(owner)
  if (!analysis) {
    const commands = commandsOf(owner)
    const ranges = splitFunctions(commands)
    analysis = { commands, ranges, assignments: new Assignments(commands, ranges) }
    analyses.set(owner, analysis)
  }
  return analysis
}

/** Of the innermost call's argument. Undefined with no sources, or no caller. */
export function traceArgument(code: Code, calls: Call[], index: number): NullOrigin | undefined {
  let origin: NullOrigin | undefined
  let argument = index
  for (const { address } of calls.slice(1)) {
    const place = code.placeAt(address)
    if (!place?.owner) break
    const { commands, ranges, assignments } = analyze(place.owner)
    const call = commands[place.command]
    if (call?.op !== 'call') break
    const value = commands[producerOf(commands, place.command, call.count - 1 - argument) ?? -1]
    if (!value) break
    const variable = variableOf(value)
    const isThis = value.op === 'push' && value.segment === 'pointer'
    const isJack = place.owner.fields !== undefined
    if (variable) {
      const range = ranges.find(({ end }) => place.command < end) as CommandRange
      const assigned = assignments.of(variable, range)
      const isNull = isJack && !holdsAddresses(assigned)
      origin = { isNull, name: nameOf(place, variable), place }
      if (variable.segment !== 'argument' || assigned.by.size > 0) break
    } else if (!isThis) {
      return { isNull: isJack && !givesNumber(value), name: nameOfValue(value), place }
    }
    argument = variable?.index ?? 0
  }
  return origin
}

function nameOfValue(value: Command): string | undefined {
  if (value.op === 'call') return `${value.name}()`
  return value.op === 'push' && value.isNull ? 'null' : undefined
}

export function describeNull({ name = '', place }: NullOrigin): string {
  return `${quote(name)} ${name === 'null' ? 'is passed' : 'is null'} at ${lineOf(place)}`
}
