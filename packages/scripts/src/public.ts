/** What the `nandpack` package exports from here. */

export { testChip } from './chip-results.ts'
export { scriptsOf } from './folder.ts'
export { formatScriptResult } from './format.ts'
export { createHarness, type Harness } from './harness.ts'
export { runScript, runScripts } from './run-script.ts'
export type * from './types.ts'
