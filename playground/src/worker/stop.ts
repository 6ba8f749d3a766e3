import type { RunResult } from '@nandpack/harness'

export type Status = 'running' | 'paused' | 'breakpoint' | 'halted' | 'fault'

/** Why the machine stands still. */
export interface Stop {
  status: Exclude<Status, 'running'>
  message?: string
}

export const PAUSED: Stop = { status: 'paused' }

export function stopOf({ reason, fault, watch }: RunResult): Stop {
  if (reason === 'halt') return { status: 'halted' }
  if (reason === 'fault') return { status: 'fault', message: fault?.message }
  if (reason === 'limit') return PAUSED
  if (!watch) return { status: 'breakpoint' }
  const { name, before, after, source } = watch
  const place = source ? ` at ${source.file}:${source.line}` : ''
  return { status: 'breakpoint', message: `${name} went from ${before} to ${after}${place}` }
}
