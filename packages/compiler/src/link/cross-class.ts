/**
 * Checks each file's calls and types against the other files. It works on what is cached of each,
 * so a change to one class is seen in its callers without their being compiled again.
 */
import type { Diagnostic, Problem } from '@nandpack/core'
import { OS_SOURCES } from '@nandpack/os'
import type { WrittenCall } from '@nandpack/vm'
import type { Heading, Unit } from '../compile-file.ts'
import * as problems from '../problems.ts'
import type { CallSite } from '../translator/object.ts'
import { Classes, classNameOf, isJack } from './classes.ts'
import { type Finding, report } from './findings.ts'

interface Misuse extends Finding {
  /** Whether the course's compiler refuses it. */
  isRefused?: boolean
}

/** The course's emulator has these built in, so they are types even in a program with no OS. */
const OS_CLASSES = Object.keys(OS_SOURCES).map(classNameOf)

/** Covers the folder's own files. The OS's are checked once it is known which functions are kept. */
export function checkAcrossClasses(
  units: Unit[],
  osClasses: Iterable<string>,
  strict = false,
): Diagnostic[] {
  const classes = new Classes(units)
  const types = new Set([...classes.names, ...OS_CLASSES, ...osClasses])
  const misuses = units
    .filter(({ isOs }) => strict || !isOs)
    .flatMap((unit) => [...unknownTypes(unit, types, classes), ...wrongCalls(unit, classes)])
  const refused = strict ? misuses.filter(({ isRefused }) => isRefused) : []
  const others = misuses.filter(({ unit, isRefused }) => !unit.isOs && !(strict && isRefused))
  return [...report(refused, 'error'), ...report(others, 'warning')]
}

function unknownTypes(unit: Unit, known: Set<string>, classes: Classes): Misuse[] {
  return (unit.compiled.references?.types ?? [])
    .filter(({ name }) => !known.has(name) && classes.surelyLacks(`${name}.`))
    .map((position) => ({
      unit,
      position,
      problem: () => problems.unknownType(position.name, known),
    }))
}

/** `isChecked` chooses among the functions that the calls are in. */
export function wrongCalls(
  unit: Unit,
  classes: Classes,
  isChecked: (caller: string | undefined) => boolean = () => true,
): Misuse[] {
  const { references, object } = unit.compiled
  const misuses: Misuse[] = []
  const written = new Set<string>()
  for (const call of references?.calls ?? []) {
    const callee = classes.functions.get(call.name)
    const wrong = callee ? wrongForm(call, callee.heading) : undefinedCall(call, classes)
    const problem = wrong ?? (callee && voidValue(call, callee.heading))
    if (!problem || !isChecked(call.caller)) continue
    written.add(keyOf(call))
    // The course's compiler sees one folder at a time, and only its Jack.
    const isRefused = wrong && callee && isJack(callee.unit) && callee.unit.isOs === unit.isOs
    misuses.push({ unit, position: call, problem, isRefused })
  }
  // In Jack this leaves the calls that are not written, such as that of `Math.multiply` for `*`.
  for (const { name: caller, calls } of object.definitions) {
    if (!isChecked(caller)) continue
    for (const call of calls) {
      const callee = classes.functions.get(call.name)
      const problem = callee ? wrongCount(call, callee.heading) : undefinedCall(call, classes)
      if (problem && !written.has(keyOf(call))) misuses.push({ unit, position: call, problem })
    }
  }
  return misuses
}

type Found = (() => Problem) | undefined

const keyOf = ({ name, count }: CallSite): string => `${count} ${name}`

function undefinedCall({ name }: CallSite, classes: Classes): Found {
  if (!classes.surelyLacks(name)) return undefined
  return () => problems.undefinedFunction(name, classes.functions.keys())
}

/** VM code does not say what its functions are or take, so no call of one is wrong. */
function wrongForm(call: WrittenCall, { kind, arguments: declared }: Heading): Found {
  const { name, count, onObject, receiver } = call
  if (!kind || !declared) return undefined
  if (kind === 'method' && !onObject) return () => problems.methodAsFunction(name)
  if (kind !== 'method' && onObject) {
    return () => problems.functionAsMethod(name, kind, receiver === classNameOf(name))
  }
  if (declared.length === count) return undefined
  const object = Number(onObject)
  return () => problems.argumentCount(name, declared.length - object, count - object)
}

function wrongCount({ name, count }: CallSite, { kind, arguments: declared }: Heading): Found {
  if (!declared || declared.length === count) return undefined
  return () => problems.argumentCount(name, declared.length, count, kind === 'method')
}

/** A constructor gives its object, whatever type it claims. */
function voidValue({ name, usesValue }: WrittenCall, { kind, returnType }: Heading): Found {
  if (!usesValue || returnType !== 'void' || kind === 'constructor') return undefined
  return () => problems.voidValue(name)
}
