/** Tells the user what is not optimised, and why. */
import { type Diagnostic, diagnoseFile } from '@nandpack/core'
import { type Finding, report } from '../link/findings.ts'
import type { Plan } from '../link/plan.ts'
import { leftAsStandard, type Obstacle, programLeftAsStandard } from '../problems.ts'
import type { BookFrames } from './lift/book-frames.ts'
import type { VmFunction } from './lift/functions.ts'

export function warnOfProgram({ units }: Plan, obstacle: Obstacle): Diagnostic[] {
  return [diagnoseFile(programLeftAsStandard(obstacle), units[0].name)]
}

/** One warning for each cause, which names the other functions that it holds back. */
export function warnOfFunctions({ units }: Plan, book: BookFrames): Diagnostic[] {
  const findings = [...book.causes].map(
    ([cause, { obstacle, command }]): Finding => ({
      unit: units[cause.linked.file],
      position: cause.commands[command],
      problem: () => leftAsStandard(cause.name, obstacle, heldBackBy(cause, book)),
    }),
  )
  return report(findings, 'warning')
}

function heldBackBy(cause: VmFunction, { causes, all }: BookFrames): string[] {
  const held = new Set([cause])
  for (const { callers } of held)
    for (const caller of callers) if (all.has(caller)) held.add(caller)
  for (const { callees } of held) {
    for (const callee of callees) if (all.has(callee) && !causes.has(callee)) held.add(callee)
  }
  return [...held].slice(1).map(({ name }) => name)
}
