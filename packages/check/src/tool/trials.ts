import { type Fault, failed, type JudgeRequest, type Verdict } from './judge.ts'

/** One program on its way to a verdict. */
export interface Trial {
  program: string
  run(): Promise<Verdict>
  /** After `run` has failed: the same fault in a smaller program. */
  shrink?(failure: Verdict): Promise<Fault | undefined>
}

export interface TrialOptions extends JudgeRequest {
  /** How many trials may run at once. Default 1. */
  parallel?: number
  /** Whether to end at a failure. By default a judge's own suite does, unless it is `exhaustive`. */
  stopAtFailure?: boolean
}

/** The verdicts in order, except that the last failure comes first. */
export async function* runTrials(trials: Trial[], options: TrialOptions): AsyncGenerator<Verdict> {
  const { first, exhaustive, programs, parallel = 1 } = options
  const { stopAtFailure = !exhaustive && !programs?.length } = options
  const waiting = trials.toSorted((a, b) => +(b.program === first) - +(a.program === first))
  const running: [Trial, Promise<Verdict>][] = []
  // The first runs alone: it is the likeliest to fail, and shows how the tool wants to be called.
  for (let most = 1; waiting.length + running.length > 0; most = parallel) {
    for (const trial of waiting.splice(0, most - running.length)) {
      const verdict = trial.run()
      // One that is never awaited must not end the process when the check is called off.
      verdict.catch(() => {})
      running.push([trial, verdict])
    }
    const [[trial, pending]] = running.splice(0, 1)
    const verdict = await pending
    const smaller = verdict.passed || exhaustive ? undefined : await trial.shrink?.(verdict)
    yield smaller ? { ...verdict, ...failed(verdict.program, smaller, verdict.feature) } : verdict
    if (!verdict.passed && stopAtFailure) return
  }
}
