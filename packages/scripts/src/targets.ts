import { chipTarget } from './chip/entries.ts'
import { CpuTarget } from './cpu-target.ts'
import type { Folder } from './folder.ts'
import type { Script } from './syntax.ts'
import type { Target } from './target.ts'
import type { ScriptOptions } from './types.ts'
import { VmTarget } from './vm-target.ts'

/** A machine joins by a line here. */
export const TARGETS: Record<
  Script['machine'],
  (folder: Folder, options: ScriptOptions) => Target
> = {
  cpu: (folder, options) => new CpuTarget(folder, options),
  hardware: (folder) => chipTarget(folder),
  vm: (folder, options) => new VmTarget(folder, options),
}
