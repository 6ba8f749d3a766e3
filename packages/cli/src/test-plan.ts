import { basename } from 'node:path'
import { readEarlierChips, type Sources } from '@nandpack/builder'
import { isChipFile } from '@nandpack/core'
import { chipsOf, scriptsOf, scriptsOfChip } from '@nandpack/scripts'

export interface TestPlan {
  scripts: string[]
  chips: string[]
  /** Reads them on the first call. */
  earlierChips: () => Sources['files']
}

/** What to test in the sources that were read from `path`: a folder, a program's file or a chip. */
export function planTests(path: string, { folder, files }: Sources): TestPlan {
  let earlier: Sources['files'] | undefined
  const earlierChips = (): Sources['files'] => {
    earlier ??= readEarlierChips(folder)
    return earlier
  }
  if (path === folder || !isChipFile(path)) {
    return { scripts: scriptsOf(files), chips: chipsOf(files), earlierChips }
  }
  const chip = basename(path)
  return { scripts: scriptsOfChip(chip, files), chips: [chip], earlierChips }
}
