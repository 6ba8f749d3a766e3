/** What the `nandpack` package exports from here. */

export * from './browser/index.ts'
export { FaultError, formatFault } from './fault/format.ts'
export { DEFAULT_CYCLES } from './limits.ts'
export { keyCode } from './run/keys.ts'
export { createMachine } from './run/machine.ts'
export { screenPixels } from './screen/pixels.ts'
export { screenText } from './screen/text.ts'
export type * from './types/debug.ts'
export type { Argument, HarnessOptions } from './types/harness.ts'
export type * from './types/run.ts'
