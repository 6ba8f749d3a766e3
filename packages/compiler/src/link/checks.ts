/** The diagnostics of a program as a whole. */
import { type Diagnostic, diagnoseFile, ENTRY, MAIN, type Problem, stemOf } from '@nandpack/core'
import type { Unit } from '../compile-file.ts'
import * as problems from '../problems.ts'
import { Classes } from './classes.ts'
import { wrongCalls } from './cross-class.ts'
import { type Finding, report } from './findings.ts'
import { lacksStart, type Plan } from './plan.ts'

export function checkDuplicates(units: Unit[]): Diagnostic[] {
  const findings: Finding[] = []
  const seen = new Map<string, { unit: Unit; line: number }>()
  for (const unit of units) {
    for (const position of unit.compiled.object.definitions) {
      const { name, line } = position
      if (name === undefined) continue
      const first = seen.get(name)
      if (!first) {
        seen.set(name, { unit, line })
      } else if (first.unit.isOs === unit.isOs) {
        const problem = (): Problem => problems.duplicateFunction(name, first.unit.name, first.line)
        findings.push({ unit, position, problem })
      }
    }
  }
  return report(findings, 'error')
}

/** The warnings that depend on where the program starts, and so on what it keeps. */
export function checkCalls(plan: Plan): Diagnostic[] {
  const { units, kept, all } = plan
  const unreachable = all
    .slice(kept.length)
    .filter(({ file, definition }) => definition.name === undefined && !units[file].isOs)
    .map(({ file, definition }) => ({
      unit: units[file],
      position: definition,
      problem: problems.unreachableTopLevel,
    }))
  const classes = new Classes(units)
  const keptOfOs = new Set(
    kept.filter(({ file }) => units[file].isOs).map(({ definition }) => definition.name),
  )
  const callsOfOs = units
    .filter(({ isOs }) => isOs)
    .flatMap((unit) => wrongCalls(unit, classes, (caller) => keptOfOs.has(caller)))
  return [...checkStart(plan), ...report([...unreachable, ...callsOfOs], 'warning')]
}

function checkStart(plan: Plan): Diagnostic[] {
  const { units, start, functions } = plan
  if (start !== 'open' && !functions.has(ENTRY))
    return [diagnoseFile(problems.missingEntry(), units[0].name)]
  if (functions.has(MAIN) || !lacksStart(plan)) return []
  const other = plan.all.find(({ definition }) => /\.main$/i.test(definition.name ?? ''))
  if (other) {
    const { file, definition } = other
    const problem = (): Problem => problems.misplacedMain(definition.name as string)
    return report([{ unit: units[file], position: definition, problem }], 'warning')
  }
  // A folder with neither a class Main nor a `main` is a library, and has no need of a start.
  const main = units.find(({ name }) => stemOf(name).toLowerCase() === 'main')
  return main ? [diagnoseFile(problems.missingMain(functions.keys()), main.name)] : []
}
