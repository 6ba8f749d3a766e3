export { analyzeChip, type ChipAnalysis, compileChip, isChipFile } from './compile-chip.ts'
export { describeDivergence } from './computer/describe-divergence.ts'
export { type GatheredComputer, gatherComputer } from './computer/gather.ts'
export { type Divergence, Lockstep, type Write } from './computer/lockstep.ts'
export { createChip, isChip, type LiveChip } from './create-chip.ts'
export {
  type Chip,
  type Design,
  formatBits,
  formatPins,
  isStub,
  maskOf,
  type Pin,
  topOf,
} from './design/design.ts'
export { type ChipComparison, type ChipDifference, compareWithBuiltIn } from './judge/compare.ts'
export { compareComputer } from './judge/compare-computer.ts'
export { type ChipCost, costOf } from './judge/cost.ts'
export { type Feeders, feedersOf } from './judge/feeders.ts'
export { BUILT_INS, coursePin } from './netlist/built-ins.ts'
export { parseChip } from './parse/parse.ts'
export type * from './parse/syntax.ts'
export { recentChip } from './recent-chips.ts'
export { fitsWidth, RunningChip } from './running-chip.ts'
export type { ChipVariable } from './simulate/variables.ts'
export { diagnosticsOf, onlyDeclares, warningsOf } from './warnings.ts'
