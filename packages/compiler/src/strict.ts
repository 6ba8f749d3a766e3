/** What the course's VM emulator refuses in a program as a whole. */
import {
  type Diagnostic,
  diagnoseFile,
  extensionOf,
  notInCourse,
  quote,
  Reporter,
  sourceFile,
  stemOf,
} from '@nandpack/core'
import type { Unit } from './compile-file.ts'
import { classNameOf, isJack } from './link/classes.ts'

export function refuseProgram(units: Unit[]): Diagnostic[] {
  // The course's compiler makes `Main.vm` of `Main.old.jack`.
  const classes = new Set(
    units.map((unit) => (isJack(unit) ? stemOf(unit.name).split('.', 1)[0] : stemOf(unit.name))),
  )
  const defined = new Set(
    units.flatMap(({ compiled }) => compiled.object.definitions.map(({ name }) => name)),
  )
  return units.flatMap(({ name: file, text, compiled, isOs }) => {
    if (extensionOf(file) === '.nut') return [diagnoseFile(notInCourse('Nut'), file)]
    if (isOs) return []
    const reporter = new Reporter(sourceFile(file, text))
    for (const definition of compiled.object.definitions) {
      const { name, calls } = definition
      if (name !== undefined && !classes.has(classNameOf(name))) {
        const what = `${quote(name)}, whose name does not start with that of a file and a dot`
        reporter.refuse(notInCourse(what), definition)
      }
      for (const call of calls.filter((site) => !defined.has(site.name))) {
        reporter.refuse(notInCourse(`a call of ${quote(call.name)}, which nothing defines`), call)
      }
    }
    return reporter.refusals
  })
}
