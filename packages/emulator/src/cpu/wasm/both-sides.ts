/**
 * Runs both sides of a short branch and selects the results, since the host cannot predict a branch
 * on data, such as those of multiplication and division:
 *
 *     @skip D;JEQ @x D=M @sum M=D+M (skip)    becomes    sum = D == 0 ? sum : sum + x
 */
import { isAInstruction, JUMP_ALWAYS, jumpDestination, jumpOf } from '@nandpack/core'
import { execute } from './execute.ts'
import type { Path } from './path.ts'
import type { Plan } from './plan.ts'
import type { Condition } from './region.ts'
import { constant, equal, isConstant, type Term, termOf } from './term.ts'

const MAX_SIDE = 12

/** The addresses that each side runs before they meet at `join`. */
interface Sides {
  taken: number[]
  passed: number[]
  join: number
}

/** The path has just passed a jump to `target`. Gives the sides if it has been moved to their join. */
export function runBothSides(
  path: Path,
  plan: Plan,
  jumps: Condition,
  target: number,
): Sides | undefined {
  const [taken, passed] = [lineFrom(plan, target), lineFrom(plan, path.pc)]
  const join = taken.find((address) => passed.includes(address))
  if (join === undefined) return
  const before = (line: number[]): number[] => line.slice(0, line.indexOf(join))
  const sides = { taken: before(taken), passed: before(passed), join }

  // There is no way out from a side that may not really be running.
  const trial = path.fork()
  if (!runSides(trial, plan, jumps, sides)) return
  if (trial.block.some(({ kind }) => kind === 'guard' || kind === 'if')) return
  runSides(path, plan, jumps, sides)
  return sides
}

/** The addresses from `start` up to the first at which there is a choice or a run may end. */
function lineFrom({ rom, rules }: Plan, start: number): number[] {
  const { program } = rom
  const line = [start]
  for (let pc = start; line.length <= MAX_SIDE && !rom.pausesAt(pc); line.push(pc)) {
    const word = program.rom[pc]
    const literal = line.at(-2) === pc - 1 ? program.rom[pc - 1] : undefined
    if (rules.checks?.[pc]?.always) break
    if (isAInstruction(word) || jumpOf(word) === 0) pc++
    else if (jumpOf(word) !== JUMP_ALWAYS || literal === undefined || !isAInstruction(literal))
      break
    else pc = jumpDestination(program, literal)
  }
  return line
}

function runSides(path: Path, plan: Plan, jumps: Condition, sides: Sides): boolean {
  const { a, d, cycles } = path
  let isWorthIt = true
  const select = (ifTaken: Term, ifPassed: Term): Term => {
    if (equal(ifTaken, ifPassed)) return ifTaken
    const variable = path.newVariable()
    const [x, y] = [path.operand(ifTaken), path.operand(ifPassed)]
    path.block.push({ kind: 'select', variable, condition: jumps, x, y })
    return termOf(variable)
  }
  // A truth value or a return address is better known: a later jump then costs nothing.
  const selectData = (ifTaken: Term, ifPassed: Term): Term => {
    const areKnown = isConstant(ifTaken) && isConstant(ifPassed)
    if (areKnown && (ifTaken.offset ^ ifPassed.offset) >>> 1 !== 0) isWorthIt = false
    return select(ifTaken, ifPassed)
  }
  const run = (side: number[], choose: (value: Term, old: Term) => Term): [Term, Term] => {
    path.a = a
    path.d = d
    for (const address of side) {
      const word = plan.rom.program.rom[address]
      path.jump(address)
      if (isAInstruction(word)) path.a = constant(word)
      else if (!execute(path, word, plan.rules, choose)) isWorthIt = false
      path.advance()
    }
    return [path.a, path.d]
  }

  const [takenA, takenD] = run(sides.taken, selectData)
  const [passedA, passedD] = run(sides.passed, (value, old) => selectData(old, value))
  path.a = select(takenA, passedA)
  path.d = selectData(takenD, passedD)
  path.jump(sides.join)

  const longest = Math.max(sides.taken.length, sides.passed.length)
  path.cycles = cycles + longest
  const [ifSo, ifNot] = [longest - sides.taken.length, longest - sides.passed.length]
  if (ifSo !== ifNot) path.block.push({ kind: 'refund', condition: jumps, ifSo, ifNot })
  return isWorthIt
}
