// All the ways into this folder. The CLI loads it, and the simulator, only when one is called.
import type { Folder } from '../folder.ts'
import type { Target } from '../target.ts'
import { ChipTarget } from './chip-target.ts'

export { chipVerdict } from './chip-verdict.ts'
export { diagnoseChip } from './open-chip.ts'

export const chipTarget = (folder: Folder): Target => new ChipTarget(folder)
