import { type Program, requireSources } from '@nandpack/core'
import {
  type Harness as BaseHarness,
  createHarness as createBaseHarness,
  type HarnessOptions,
} from '@nandpack/harness'
import { runScripts } from './run-script.ts'
import type { ScriptOptions, ScriptResult } from './types.ts'

export interface Harness extends BaseHarness {
  /** Runs the folder's scripts, each on a fresh machine. */
  test(options?: ScriptOptions): ScriptResult[]
}

/** A machine that can also test, call into and debug its program. It follows hot updates. */
export function createHarness(program: Program, options?: HarnessOptions): Harness {
  const harness = createBaseHarness(program, options)
  function test(scriptOptions?: ScriptOptions): ScriptResult[] {
    requireSources(harness.program, '`test`')
    return runScripts(harness.program, { checkMemory: harness.checkMemory, ...scriptOptions })
  }
  return Object.assign(harness, { test })
}
