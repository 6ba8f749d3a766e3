import {
  type Diagnostic,
  diagnose,
  diagnoseFile,
  MAX_DIAGNOSTICS,
  moreProblems,
  type Position,
  type Problem,
  type SourceFile,
  sourceFile,
} from '@nandpack/core'
import type { CompiledFile, Unit } from '../compile-file.ts'

/** In all files together. */
const MAX_SHOWN = 10 * MAX_DIAGNOSTICS

/** Wording a problem and framing it cost time, which a flood of them does not get. */
export interface Finding {
  unit: Unit
  position: Position
  problem: () => Problem
}

/** Every rebuild frames the same warnings, and should not look for their lines again. */
const sources = new WeakMap<CompiledFile, SourceFile>()

/** Gives them `severity`, and puts each file's in order. */
export function report(findings: Finding[], severity: Problem['severity']): Diagnostic[] {
  const byUnit = new Map<Unit, Finding[]>()
  for (const finding of findings) {
    if (!byUnit.get(finding.unit)?.push(finding)) byUnit.set(finding.unit, [finding])
  }
  let room = MAX_SHOWN
  return [...byUnit].flatMap(([{ name, text, compiled }, all]) => {
    const source = sources.get(compiled) ?? sourceFile(name, text)
    sources.set(compiled, source)
    const shown = all
      .sort(({ position: a }, { position: b }) => a.line - b.line || a.column - b.column)
      .slice(0, Math.min(room, MAX_DIAGNOSTICS))
      .map(({ position, problem }) => diagnose({ ...problem(), severity }, source, position))
    room -= shown.length
    const hidden = all.length - shown.length
    return hidden > 0 ? [...shown, diagnoseFile(moreProblems(hidden, severity), name)] : shown
  })
}
