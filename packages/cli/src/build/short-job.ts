import { setFlagsFromString } from 'node:v8'
import type { Sources } from '@nandpack/builder'

/** In characters. Larger than any published game. */
const LONGEST_SHORT_JOB = 512 * 1024

/**
 * A short build ends before V8's optimised code can repay the time that making it takes from the
 * build: a third of the whole, on two cores. Call this once every chunk is loaded, because V8
 * refuses what is in Node's compile cache once a flag has changed.
 */
export function skipOptimizingIfShort(programs: Sources[]): void {
  const texts = programs.flatMap(({ files, osFiles }) => Object.values({ ...osFiles, ...files }))
  const length = texts.reduce((sum, text) => sum + text.length, 0)
  if (length <= LONGEST_SHORT_JOB) setFlagsFromString('--no-opt')
}
