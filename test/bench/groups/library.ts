import { join } from 'node:path'
import { Builder, readSources } from '@nandpack/builder'
import { Analyzer } from '@nandpack/compiler'
import type { Mode } from '@nandpack/core'
import { type Case, type Figure, time } from '../measure.ts'
import { library } from '../product.ts'
import { Copy, compiled, isRun, modesOf, type Subject } from '../subjects.ts'

const BUILDS: Record<string, (copy: Copy, optimize: Mode) => Promise<Figure>> = {
  cold({ folder }, optimize) {
    const { files } = readSources(folder)
    return time(() => library.compile(files, { optimize }))
  },
  cached({ folder, root }, optimize) {
    const create = (): Builder => new Builder({ cacheDir: join(root, 'cache') })
    const first = create()
    first.build(folder, { optimize })
    first.flush()
    return time(() => create().build(folder, { optimize }))
  },
  'one-file'({ folder, edit }, optimize) {
    const builder = new Builder({ cacheDir: false })
    return time(() => builder.build(folder, { optimize }), edit)
  },
}

/** In a warm process: `compile`, then the builder with the disk cache, and after an edit. */
export function builds(subjects: Subject[]): Case[] {
  return Object.entries(BUILDS).flatMap(([state, build]) =>
    subjects.flatMap((subject) =>
      modesOf(subject).map((mode) => ({
        feature: `${state} ${mode}`,
        subject: subject.name,
        measure: () => build(new Copy(subject), mode),
      })),
    ),
  )
}

/** A program remembers what it has rendered from, so each sample has a new one. */
function timeFormat(subject: Subject, format: typeof library.formatAsm): Promise<Figure> {
  let program = compiled(subject)
  return time(
    () => format(program),
    () => {
      program = compiled(subject)
    },
  )
}

function timeScript(subject: Subject, script: string): Promise<Figure> {
  const program = compiled(subject)
  return time(() => {
    const result = library.runScript(program, script)
    if (!result.passed) throw new Error(library.formatScriptResult(result))
  })
}

function timeAnalysis(subject: Subject, isIncremental: boolean): Promise<Figure> {
  const { folder, edit } = new Copy(subject)
  const analyzer = new Analyzer()
  let files: Record<string, string> = {}
  return time(
    () => (isIncremental ? analyzer.analyze(files) : library.analyze(files)),
    () => {
      edit()
      files = readSources(folder).files
    },
  )
}

export function features(subjects: Subject[]): Case[] {
  const analyses = subjects.flatMap((subject) =>
    [false, true].map((isIncremental) => ({
      feature: isIncremental ? 'analyze one-file' : 'analyze',
      subject: subject.name,
      measure: () => timeAnalysis(subject, isIncremental),
    })),
  )
  return [...runFeatures(subjects), ...analyses]
}

function runFeatures(subjects: Subject[]): Case[] {
  return subjects.filter(isRun).flatMap((subject) => {
    const scripts = library.scriptsOf(readSources(subject.folder).files)
    const measures: [string, Case['measure']][] = [
      ['formatAsm', () => timeFormat(subject, library.formatAsm)],
      ['formatListing', () => timeFormat(subject, library.formatListing)],
      ...scripts.map((script): [string, Case['measure']] => [
        `script ${script}`,
        () => timeScript(subject, script),
      ]),
    ]
    if (subject.hasSources) {
      const call =
        (harness = library.createHarness(compiled(subject))): (() => number) =>
        () =>
          harness.call('Math.multiply', 6, 7)
      let first = (): number => 0
      measures.push(['harness.call', () => time(call())])
      measures.push([
        'first harness.call',
        () =>
          time(
            () => first(),
            () => {
              first = call()
            },
          ),
      ])
    }
    return measures.map(([feature, measure]) => ({ feature, subject: subject.name, measure }))
  })
}
