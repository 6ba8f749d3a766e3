import { HEAP_BASE, LCL, SP, STACK_BASE, TEMP, TEMP_COUNT, THAT } from '@nandpack/core'
import type { Step } from '../reference-run.ts'
import type { Runs } from '../runs.ts'
import { type Executed, execute, isComputedJump, isWildJump } from './executed.ts'
import type { Layout } from './layout.ts'
import { LONGEST_COMMAND, SPARE_CELLS } from './probe.ts'

/** Past this many commands with no known start among them, there is nothing useful to say. */
const MOST_COMMANDS = 5000
const INSTRUCTIONS_PER_LOCAL = 20

export interface Difference {
  /** Undefined for a static whose cell is not known. */
  cell: number | undefined
  /** The same cell in the reference. */
  address: number
  expected: number
  actual: number
}

/** What both runs did between two places at which they should agree. It is mostly one command. */
export interface Stretch {
  /** Without labels. */
  steps: Step[]
  executed: Executed[]
  /** The ROM addresses of its code, as far as they are known. `end` is just past it. */
  start: number
  end: number | undefined
  differences: Difference[]
  /** Whether `executed` may go on into the next command's code. */
  mayRunOn?: boolean
}

export const isCallOrReturn = ({ command }: Step): boolean =>
  ['call', 'return'].includes(command.op)

/** Runs both programs on from a point at which they agree, until they do not or reach the next. */
export function firstWrongStretch(
  runs: Runs,
  layout: Layout,
  entries: Iterable<number>,
  mostSteps: number,
): Stretch | undefined {
  const { reference, translation, statics } = runs
  const { vm } = reference
  const landmarks = new Set([...layout.starts.values(), ...entries])
  while (vm.steps < mostSteps) {
    const steps: Step[] = []
    let stop: ReturnType<typeof reference.step>['stop']
    let isLast = false
    do {
      const taken = reference.step()
      if (taken.step && taken.step.command.op !== 'label') steps.push(taken.step)
      stop = taken.stop
      isLast = stop !== undefined || (taken.step !== undefined && isCallOrReturn(taken.step))
      if (stop === 'fault' || steps.length > MOST_COMMANDS) return undefined
    } while (!isLast && !layout.starts.has(vm.pc))
    if (steps.length === 0 && isLast) return undefined
    if (steps.length === 0) continue

    const last = steps[steps.length - 1]
    const start = translation.cpu.pc
    const end = layout.endOf(last.index)
    const goal = isCallOrReturn(last) ? undefined : layout.starts.get(vm.pc)
    const hasNoCode = goal === start && end === start
    const executed = hasNoCode ? [] : runAssembly(runs, steps, landmarks, end)
    statics.noteStores(steps.flatMap(({ stored }) => stored))
    const differences = differencesAfter(runs, steps, executed)
    const isWild = executed.some((each) => isWildJump(each, runs.assembly.program))
    const arrived = !isWild && (goal === undefined || goal === translation.cpu.pc)
    if (differences.length > 0 || !arrived || isCallOrReturn(last)) {
      return { steps, executed, start, end, differences }
    }
    if (isLast) return undefined
    statics.narrow(vm.ram, translation.cpu.ram)
  }
  return undefined
}

/** Runs up to the start of any command or function, or until the last step has plainly ended. */
function runAssembly(
  { translation: { cpu }, assembly: { program } }: Runs,
  steps: Step[],
  landmarks: Set<number>,
  end: number | undefined,
): Executed[] {
  const { command } = steps[steps.length - 1]
  const start = cpu.pc
  const locals = steps[0].command.op === 'function' ? steps[0].command.count : 0
  const most = steps.length * LONGEST_COMMAND + locals * INSTRUCTIONS_PER_LOCAL
  const isAlone = steps.length === 1
  const run: Executed[] = []
  let hasSetLcl = false
  while (run.length < most) {
    const executed = execute(cpu, program)
    if (!executed) break
    run.push(executed)
    hasSetLcl ||= executed.cell === LCL
    if (landmarks.has(cpu.pc)) break
    if (executed.target === undefined) continue
    if (hasSetLcl || isWildJump(executed, program)) break
    if (isComputedJump(executed, program) && isAlone) break
    const hasLeft = executed.target <= start || executed.target >= (end ?? 0)
    if (isAlone && 'label' in command && hasLeft) break
  }
  return run
}

/** The pointers come first, and then the cells in the order in which the commands wrote them. */
function differencesAfter(runs: Runs, steps: Step[], executed: Executed[]): Difference[] {
  const { reference, translation, statics } = runs
  const { ram: expected, calls } = reference.vm
  const actual = translation.cpu.ram
  const stored = new Set(
    steps.flatMap(({ stored, command }) =>
      stored.filter((cell) => cell < expected[SP] || command.op === 'pop'),
    ),
  )
  const matters = (cell: number): boolean => {
    if (cell <= THAT) return true
    if (cell < STACK_BASE) return cell < TEMP + TEMP_COUNT && reference.times[cell] > 0
    if (calls.some(({ frame }) => frame === cell)) return false
    if (stored.has(cell) || cell < expected[SP] || cell >= HEAP_BASE) return true
    // Outside functions, scripts put the segments in what would be the free stack.
    return translation.activations.length === 0 && cell > expected[SP] + SPARE_CELLS
  }
  const pointers = Array.from({ length: THAT + 1 }, (_, cell) => cell)
  const written = executed.flatMap(({ cell }) => cell ?? [])
  const differences: Difference[] = [...new Set([...pointers, ...stored, ...written])]
    .filter((cell) => actual[cell] !== expected[cell] && matters(cell))
    .map((cell) => ({ cell, address: cell, expected: expected[cell], actual: actual[cell] }))
  const lost = statics.lost(expected, actual)
  if (!lost) return differences
  const { candidates, address } = lost
  const cell = candidates.length === 1 ? candidates[0] : undefined
  return [...differences, { cell, address, expected: expected[address], actual: actual[cell ?? 0] }]
}
