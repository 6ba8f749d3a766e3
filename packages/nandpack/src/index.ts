export { assemble } from '@nandpack/assembler'
export { type CheckOptions, type CheckResult, checkTranslation } from '@nandpack/check'
export {
  type Analysis,
  analyze,
  type CompileOptions,
  compile,
  formatAsm,
  formatListing,
  type SourceSymbol,
} from '@nandpack/compiler'
export {
  type Bootstrap,
  CLOCK_RATE,
  type ClassInfo,
  CompileError,
  type Declaration,
  type Diagnostic,
  type FunctionInfo,
  followProgram,
  formatDiagnostic,
  HEAP_BASE,
  KBD,
  latestProgram,
  type Mode,
  type Options,
  type Origin,
  originAt,
  type Program,
  SCREEN,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  STACK_BASE,
  type Subroutine,
} from '@nandpack/core'
export { type Chip, compileChip, createChip, type LiveChip, type Pin } from '@nandpack/hdl'
export type { Picture } from '../../game/src/picture.ts'
export { type SpriteOptions, spriteToJack } from '../../game/src/sprite.ts'
export * from '../../harness/src/public.ts'
export * from '../../scripts/src/public.ts'
