import { needsSources, type Program } from '@nandpack/core'
import { boundaries } from '../debug/places.ts'
import { DEFAULT_CYCLES } from '../limits.ts'
import type { Processor } from '../run/processor.ts'
import { checkHeap } from './heap-checks.ts'
import { type Moved, moveStack } from './move-stack.ts'
import { loopHeads, Outline, Refusal } from './outline.ts'

/** How long the old code may go on, to get out of a part that the new code does not have. */
const MOST_CYCLES_TO_LEAVE = 4_000_000

/**
 * Carries the running machine over to `next`, or leaves it to be restarted and says why. One that a
 * debugger has stopped stays on its line if it can.
 */
export function swapLive(machine: Processor, next: Program, isAtStop: boolean): string | undefined {
  const { program, cpu } = machine
  try {
    checkSwappable(machine, next)
    const [before, after] = [new Outline(program), new Outline(next)]
    checkHeap(before, after)
    const lines = isAtStop ? boundaries(program, 'line', false) : []
    const { ram, pc, a = cpu.a, d = cpu.d } = awaitSafePoint(machine, before, after, [...lines])
    machine.load(next, { keepRam: true })
    cpu.ram.set(ram)
    Object.assign(cpu, { a, d })
    machine.jump(pc)
    return undefined
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown
    return thrown.reason[0].toUpperCase() + thrown.reason.slice(1)
  }
}

function checkSwappable({ program, cpu, fault }: Processor, next: Program): void {
  if (program.lacksSources || next.lacksSources) throw new Refusal(needsSources('a live swap'))
  if (cpu.cycles === 0) throw new Refusal('the program had not started')
  if (fault) throw new Refusal('the program had stopped at a fault')
  if (!program.statics || !next.statics) throw new Refusal('assembly has no frames to carry over')
  for (const { options } of [program, next]) {
    if (options.optimize === 'none' || options.optimize === 'standard') continue
    throw new Refusal(`in \`${options.optimize}\`, any edit may lay out every frame anew`)
  }
  if (program.options.bootstrap !== next.options.bootstrap) {
    throw new Refusal('the bootstrap changed')
  }
}

/** Runs the old code to an entry, a loop's head or one of `lines` at which it can be carried. */
function awaitSafePoint(
  machine: Processor,
  before: Outline,
  after: Outline,
  lines: number[],
): Moved {
  const { cpu } = machine
  const points = [...before.functions.values()]
    .flatMap((outline) => [
      before.entryOf(outline.name) ?? [],
      ...loopHeads(outline).map((head) => before.addressOf(outline, head) ?? []),
    ])
    .flat()
    .concat(lines)
  const run = (stops: number[], budget: number): void => {
    const { reason } = machine.runUnobserved(budget, stops)
    if (reason === 'halt' || reason === 'fault') throw new Refusal('the program had finished')
  }

  for (let wait = 0; ; wait = wait * 2 + 1) {
    run([], wait)
    // A delay loop may pass no such point, however long it waits.
    if (!points.includes(cpu.pc)) run(points, DEFAULT_CYCLES)
    // A halt loop's head is a safe point too.
    run([], 0)
    try {
      if (!points.includes(cpu.pc)) throw new Refusal('the program was in no function')
      return moveStack(before, after, cpu)
    } catch (thrown) {
      if (!(thrown instanceof Refusal) || wait > MOST_CYCLES_TO_LEAVE / 2) throw thrown
    }
  }
}
