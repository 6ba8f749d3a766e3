import { CLOCK_RATE, classOfFile, type Program } from '@nandpack/core'
import type { Harness, RunOptions, RunResult, SourceLine } from '@nandpack/harness'
import { commandsOf } from '@nandpack/vm'

const WAIT = 'Sys.wait'
/** More than the course's longest wait. One that goes on beyond it is left to its own pace. */
const MOST_AT_ONCE = 50_000_000

/** The optimizer may leave no trace of a constant argument, so it is read from the call. */
function constantPassedAt(program: Program, at?: SourceLine): number | undefined {
  const owner = classOfFile(program, at?.file)
  const commands = owner ? commandsOf(owner) : []
  const passed = commands.filter((_, index) => {
    const next = commands[index + 1]
    return next?.op === 'call' && next.name === WAIT && next.line === at?.line
  })
  const push = passed.length === 1 ? passed[0] : undefined
  return push?.op === 'push' && push.segment === 'constant' ? push.index : undefined
}

/**
 * Gives a program's own `Sys.wait` the time that its argument asks for. The course's is a loop tuned
 * to a far slower machine, and games that carry it would be over in a second. The machine stands
 * idle for what is left when the call returns, so neither its cycles nor its results change.
 */
export class TimedWaits {
  /** Ours, on the entry of `Sys.wait`. It is there only while the clock runs the machine. */
  breakpointId: number | undefined
  readonly #harness: Harness

  #idleCycles = 0

  constructor(harness: Harness) {
    this.#harness = harness
  }

  /** The bundled one keeps time by itself. */
  get #isNeeded(): boolean {
    const { files, osFiles } = this.#harness.program
    return [files, osFiles ?? {}].some((folder) => 'Sys.vm' in folder || 'Sys.jack' in folder)
  }

  run({ cycles = 0 }: RunOptions = {}): RunResult {
    if (this.#idleCycles > 0) {
      this.#idleCycles -= cycles
      return { reason: 'limit', cycles: 0 }
    }
    const { debug } = this.#harness
    if (this.#isNeeded) this.breakpointId ??= debug.addBreakpoint({ function: WAIT }).id
    const result = this.#harness.run({ cycles })
    if (!result.breakpoint || result.breakpoint.id !== this.breakpointId) return result
    const { pc } = this.#harness.registers
    const stopsHere = debug.breakpoints.filter(({ addresses }) => addresses.includes(pc))
    return stopsHere.length > 1 ? result : this.#wait()
  }

  /** Call it before the machine is stepped, reset or loaded. */
  release(): void {
    if (this.breakpointId !== undefined) this.#harness.debug.remove(this.breakpointId)
    this.breakpointId = undefined
    this.#idleCycles = 0
  }

  /** Runs the call off the clock, and then idles for as long as it should have taken. */
  #wait(): RunResult {
    const { debug } = this.#harness
    const [own, caller] = debug.callStack()
    const milliseconds =
      own.arguments.at(0)?.value ?? constantPassedAt(this.#harness.program, caller?.source) ?? 0
    this.release()
    const result = debug.stepOut({ cycles: MOST_AT_ONCE })
    const asked = result.unfinished ? 0 : (milliseconds * CLOCK_RATE) / 1000
    this.#idleCycles = Math.max(asked, result.cycles)
    return result
  }
}
