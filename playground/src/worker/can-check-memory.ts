import type { Program } from '@nandpack/core'

/** The page shows and exports the program that runs, so it is not built again in another mode. */
export const canCheckMemory = ({ statics, options: { optimize } }: Program): boolean =>
  statics !== undefined && optimize !== 'speed' && optimize !== 'size'
