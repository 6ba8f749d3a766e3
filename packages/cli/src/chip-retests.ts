import { basename } from 'node:path'
import type { Sources } from '@nandpack/builder'
import { diagnoseChip } from '@nandpack/scripts'
import { planTests } from './test-plan.ts'
import { type Verdict, verdictsOnChip } from './verdicts.ts'
import type { Outcome } from './watch-report.ts'

type Files = Sources['files']

/** Tests a folder of chips again and again, each time only what a change can have touched. */
export class ChipRetests {
  readonly #path: string
  #files: Files = {}
  #verdicts: Verdict[] = []

  constructor(path: string) {
    this.#path = path
  }

  run(sources: Sources, runScript: (script: string) => Verdict[]): Outcome {
    const { files } = sources
    const last = this.#files
    // A new file may hide a built-in part, or be one that a script missed.
    const hasSameNames = Object.keys(files).join('/') === Object.keys(last).join('/')
    const isUnchanged = (file: string): boolean =>
      hasSameNames && Object.hasOwn(files, file) && files[file] === last[file]
    const standing = this.#verdicts.filter(({ read }) => read?.every(isUnchanged))
    const keptOr = (file: string, run: () => Verdict[]): Verdict[] => {
      const kept = standing.filter(({ path }) => basename(path) === file)
      return kept.length > 0 ? kept : run()
    }

    const { scripts, chips, earlierChips } = planTests(this.#path, sources)
    const ofScripts = scripts.flatMap((script) => keptOr(script, () => runScript(script)))
    const verdicts = ofScripts.concat(
      chips.flatMap((chip) =>
        keptOr(chip, () => verdictsOnChip(chip, sources, ofScripts, earlierChips)),
      ),
    )
    // A helper chip that nothing uses yet has no verdict to show its mistakes.
    const covered = new Set(verdicts.flatMap(({ read = [] }) => read))
    const unused = chips.filter(
      (chip) => !covered.has(chip) && (chips.length === 1 || (hasSameNames && !isUnchanged(chip))),
    )
    this.#files = files
    this.#verdicts = verdicts
    return {
      diagnostics: unused.flatMap((chip) => diagnoseChip(files, chip)),
      verdicts,
      fresh: verdicts.filter((verdict) => !standing.includes(verdict)),
    }
  }
}
