// Beyond public.ts, these are for the packages that build on this one, and not for users.
export { describeFault } from './fault/describe.ts'
export { createHarness } from './harness.ts'
export * from './public.ts'
export { checkWord, isWord } from './run/addresses.ts'
export { currentVersion } from './run/machine.ts'
export { Processor } from './run/processor.ts'
export { vmCallStack } from './stack/vm-frames.ts'
export type { Harness } from './types/harness.ts'
