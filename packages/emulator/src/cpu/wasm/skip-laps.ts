/**
 * Skips the laps of a loop that only counts or waits, such as those of `Sys.wait` and of waiting for
 * a key. That is one in which each value that a lap takes in grows by a constant, its step:
 *
 *     (loop) @loop D=D-1;JGT    becomes    laps = min(D, fuel / 2) - 2;  D -= laps;  fuel -= 2 × laps
 *
 * At least one whole lap runs after those that are skipped, and sets all the other values.
 */
import { toWord } from '@nandpack/core'
import type { Path } from './path.ts'
import type { Address, Operand } from './region.ts'
import { add, baseOf, type Term, termOf, times, type Variable } from './term.ts'

const MAX_LAP = 100

/** The path has come back to its head, where A and D were `entry`. */
export function skipLaps(path: Path, entry: { a: Term; d: Term }): boolean {
  if (path.cycles > MAX_LAP || path.hasRecycled) return false
  /** A variable that does not step evenly has none. */
  const steps = new Map<Variable | undefined, number>([[undefined, 0]])
  const stepOf = ({ x, xFactor, y, yFactor }: Term): number =>
    (steps.get(x) ?? Number.NaN) * xFactor + (steps.get(y) ?? Number.NaN) * yFactor
  const takeIn = (variable: Variable | undefined, last: Term | undefined): void => {
    if (last && baseOf(last) === variable) steps.set(variable, last.offset)
  }
  takeIn(entry.a.x, path.a)
  takeIn(entry.d.x, path.d)

  const loaded: Address[] = []
  const countdowns: Operand[] = []
  for (const statement of path.trail()) {
    if (statement.kind === 'load') {
      takeIn(statement.variable, path.cells.find(statement.address)?.value)
      if (steps.get(statement.variable)) loaded.push(statement.address)
    } else if (statement.kind === 'guard') {
      if (steps.get(statement.variable) !== 0) return false
    } else if (statement.kind === 'let') {
      steps.set(statement.variable, stepOf(statement.value.term))
    } else if (statement.kind === 'bitwise') {
      if (stepOf(statement.x.term) !== 0 || stepOf(statement.y.term) !== 0) return false
      steps.set(statement.variable, 0)
    } else if (statement.kind !== 'if') {
      return false
    } else if (statement.condition.kind === 'sign') {
      // The branch goes the same way until its value comes to zero or wraps round.
      const { term } = statement.condition.value
      const step = stepOf(term)
      if (Math.abs(step) === 1) countdowns.push({ term: times(term, -step), wraps: false })
      else if (step !== 0) return false
    } else if (statement.condition.kind !== 'watched') {
      return false
    }
  }
  const results = [path.a, path.d, ...path.cells.all.filter((c) => c.isPending).map((c) => c.value)]
  if (results.some((term) => Number.isNaN(stepOf(term)))) return false

  const laps = path.newVariable()
  path.block.push({
    kind: 'skip',
    laps,
    spare: path.newVariable(),
    cycles: path.cycles,
    countdowns,
  })
  const later = (term: Term): Term => add(term, times(termOf(laps), toWord(stepOf(term)))) as Term
  if (steps.has(entry.a.x)) path.a = later(path.a)
  if (steps.has(entry.d.x)) path.d = later(path.d)
  for (const address of loaded) path.cells.write(address, later(path.cells.read(address) as Term))
  return true
}
