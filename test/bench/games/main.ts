// The cycles and words of games. docs/benchmarks.md has the method.
import { readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { findPrograms, readSources } from '@nandpack/builder'
import { compile, isSourceFile } from '@nandpack/compiler'
import { grouped, type Mode } from '@nandpack/core'
import { type Play, play, withoutWaits } from './play.ts'
import { countedListing, countsOf, hottestFunctions } from './profile.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    baseline: { type: 'string' },
    save: { type: 'string' },
    modes: { type: 'string', default: 'speed,size' },
    only: { type: 'string', default: '' },
    profile: { type: 'boolean' },
    listings: { type: 'string' },
  },
})
const fromUser = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path)

type Files = Record<string, string>
type Player = (name: string, files: Files, mode: Mode) => Play | undefined

/** A checkout that has been built, or the figures that `--save` wrote. */
async function loadBaseline(path: string): Promise<Player> {
  if (path.endsWith('.json')) {
    const saved: Record<string, Play> = JSON.parse(readFileSync(path, 'utf8'))
    return (name, _, mode) => saved[`${name} ${mode}`]
  }
  const other = await import(pathToFileURL(join(path, 'dist/node/index.js')).href)
  return (_, files, optimize) => play(other.compile(files, { optimize }))
}

/** Words are those of the game as it is played here. */
function describe(ours: Play, theirs: Play | undefined): string {
  const figure = (key: 'cycles' | 'words', width: number): string =>
    `${grouped(ours[key]).padStart(width)} ${key}` +
    (theirs
      ? ` ${grouped(theirs[key]).padStart(width)} ${(ours[key] / theirs[key]).toFixed(3)}`
      : '')
  const ending = ours.end === 'reads' ? '' : ` (${ours.end} after ${ours.reads} reads)`
  return `${figure('cycles', 14)} | ${figure('words', 6)}${ending}`
}

function summary(mode: Mode, pairs: [ours: Play, theirs: Play][]): string {
  const parts = (['cycles', 'words'] as const).map((key) => {
    const ratios = pairs.map(([ours, theirs]) => ours[key] / theirs[key])
    const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length)
    return `${key} ${mean.toFixed(3)} (worst ${Math.max(...ratios).toFixed(3)})`
  })
  return `${mode}, geometric mean of ${pairs.length} games: ${parts.join(', ')}`
}

const baseline = values.baseline ? await loadBaseline(fromUser(values.baseline)) : undefined
const modes = values.modes.split(',') as Mode[]
const games = positionals
  .flatMap((root) => findPrograms(fromUser(root), isSourceFile))
  .filter((folder) => new RegExp(values.only, 'i').test(folder))
  .map((folder) => readSources(folder))
const saved: Record<string, Play> = {}
const summaries: string[] = []

for (const mode of modes) {
  const pairs: [Play, Play][] = []
  for (const { name, files: original } of games) {
    const files = withoutWaits(original)
    const program = compile(files, { optimize: mode })
    const [ours, theirs] = [play(program), baseline?.(name, files, mode)]
    saved[`${name} ${mode}`] = ours
    const others = [theirs, saved[`${name} ${modes[0]}`]]
    // At the limit, two builds have come to different places.
    const isComparable = ours.end !== 'limit' && theirs?.end !== 'limit'
    const differs = isComparable && others.some((other) => other && other.screens !== ours.screens)
    if (differs) process.exitCode = 1
    else if (theirs && isComparable) pairs.push([ours, theirs])
    const verdict = differs ? ' SCREENS DIFFER' : ''
    console.log(`${name.padEnd(15)} ${mode.padEnd(5)} ${describe(ours, theirs)}${verdict}`)
    if (!values.profile && !values.listings) continue
    const counts = countsOf(program)
    if (values.profile) console.log(`    ${hottestFunctions(program, counts)}`)
    if (!values.listings) continue
    const file = join(fromUser(values.listings), `${name}.${mode}.txt`)
    writeFileSync(file, countedListing(program, counts))
  }
  if (pairs.length > 0) summaries.push(summary(mode, pairs))
}
console.log(games.length > 0 ? summaries.join('\n') : 'No game was found.')
if (games.length === 0) process.exitCode = 1
if (values.save) writeFileSync(fromUser(values.save), JSON.stringify(saved, null, 1))
