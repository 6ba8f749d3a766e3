import { dirname, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isReplaceable, makeFolder, writeAtomically } from '@nandpack/builder'
import { type FileCoverage, formatLcov, LCOV_SIGNATURE } from '@nandpack/harness'
import type { Reporter, TestModule, VitestPluginContext } from 'vitest/node'

/** Writes what the workers have counted, at the end of each run. */
class CoverageReporter implements Reporter {
  /** By test file, since watch mode runs only some of them again. */
  readonly #counted = new Map<string, FileCoverage[]>()
  readonly #root: string
  readonly path: string

  constructor(path: string, root: string) {
    this.path = path
    this.#root = root
    this.#requireReplaceable()
  }

  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const module of modules) {
      const { nandpackCoverage = [] } = module.meta() as { nandpackCoverage?: FileCoverage[] }
      this.#counted.set(module.id, nandpackCoverage)
    }
    const files = [...this.#counted.values()].flat()
    this.#requireReplaceable()
    makeFolder(dirname(this.path))
    writeAtomically(
      this.path,
      formatLcov(files, (source) => relative(this.#root, source)),
    )
  }

  #requireReplaceable(): void {
    if (isReplaceable(this.path, (present) => present.includes(LCOV_SIGNATURE))) return
    throw new Error(
      `nandpack did not write ${this.path}, so will not replace it. Name another file in \`coverage\`, or remove that one.`,
    )
  }
}

/** Both builds of the library have the setup file, and this module is in the one for Node. */
export const buildFolder = (build: 'browser' | 'node'): string =>
  fileURLToPath(new URL(`../${build}`, import.meta.url))

export function reportCoverage({ vitest, project }: VitestPluginContext, file: string): void {
  const build = project.config.browser.enabled ? 'browser' : 'node'
  project.config.setupFiles.unshift(resolve(buildFolder(build), 'vitest-coverage.js'))

  const { reporters, root } = vitest.config
  const path = resolve(project.config.root, file)
  // Several projects may name one file.
  if (reporters.some((one) => one instanceof CoverageReporter && one.path === path)) return
  reporters.push(new CoverageReporter(path, root))
}
