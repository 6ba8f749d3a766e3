import type { RunResult } from '@nandpack/harness'

export type Status = 'running' | 'paused' | 'breakpoint' | 'halted' | 'fault'

/** Why the machine stands still. */
export interface Stop {
  status: Exclude<Status, 'running'>
  message?: string
}

/** A step over a call that waits for a key would otherwise never end. */
export const LONGEST_STEP = 200_000_000
export const PAUSED: Stop = { status: 'paused' }

export function stopOf({ reason, unfinished, fault, watch }: RunResult): Stop {
  if (reason === 'halt') return { status: 'halted' }
  if (reason === 'fault') return { status: 'fault', message: fault?.message }
  if (reason === 'limit') {
    return unfinished ? { ...PAUSED, message: 'The step has not finished yet' } : PAUSED
  }
  const message =
    watch && `RAM[${watch.watchpoint.address}] went from ${watch.before} to ${watch.after}`
  return { status: 'breakpoint', message }
}
