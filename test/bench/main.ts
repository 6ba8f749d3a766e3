// The benchmark. docs/benchmarks.md says how to run it.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { browser } from './groups/browser.ts'
import { chips } from './groups/chips.ts'
import { cli } from './groups/cli.ts'
import { code } from './groups/code.ts'
import { computer } from './groups/computer.ts'
import { editor } from './groups/editor.ts'
import { debugging, emulator } from './groups/emulator.ts'
import { grading } from './groups/grading.ts'
import { hosts } from './groups/hosts.ts'
import { builds, features } from './groups/library.ts'
import { watch } from './groups/watch.ts'
import type { Case, Figure } from './measure.ts'
import { Probed } from './processes.ts'
import { settings } from './settings.ts'
import { createSubjects, type Subject } from './subjects.ts'
import { formatRow, type Row } from './table.ts'

const GROUPS = {
  code,
  builds,
  features,
  emulator,
  debugging,
  cli,
  grading,
  chips,
  computer,
  watch,
  editor,
  hosts,
  browser,
}

type GroupCase = Case & { group: string }

const titleOf = ({ group, feature, subject }: GroupCase): string => `${group} ${feature} ${subject}`

function chosenCases(subjects: Subject[]): GroupCase[] {
  const all = Object.entries(GROUPS).flatMap(([group, casesOf]) =>
    casesOf(subjects).map((one) => ({ ...one, group })),
  )
  const keyOf = ({ group, feature }: GroupCase): string => `${group} ${feature}`
  const order = [...new Set(all.map(keyOf))]
  return all
    .filter((one) => settings.filters.every((filter) => filter.test(titleOf(one))))
    .sort((a, b) => order.indexOf(keyOf(a)) - order.indexOf(keyOf(b)))
}

async function measureApart(subjects: Subject[], index: number): Promise<Figure> {
  process.env.BENCH_CASE = JSON.stringify({ subjects, index })
  const child = new Probed([fileURLToPath(import.meta.url), ...process.argv.slice(2)])
  const figure = await child.nextRecord<Figure>()
  return { peakMb: (await child.memoryAtExit()).peakMb, ...figure }
}

async function measureAll(): Promise<void> {
  const workspace = realpathSync(mkdtempSync(join(tmpdir(), 'nandpack-bench-')))
  process.once('exit', () => rmSync(workspace, { recursive: true, force: true, maxRetries: 5 }))
  process.once('SIGINT', () => process.exit(130))
  // Node reads these certificates as it starts, which would flatter every ratio to `node -e 0`.
  delete process.env.NODE_EXTRA_CA_CERTS
  const subjects = createSubjects(workspace)
  const cases = chosenCases(subjects)
  console.error(
    `${cases.length} cases, Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`,
  )
  if (cases.length === 0) process.exitCode = 1
  if (settings.list) return console.log(cases.map(titleOf).join('\n'))
  const rows: Row[] = []
  for (const [index, one] of cases.entries()) {
    const { group, feature, subject } = one
    try {
      const row = { group, feature, subject, ...(await measureApart(subjects, index)) }
      console.log(settings.json ? JSON.stringify(row) : formatRow(row, rows))
      rows.push(row)
    } catch (error) {
      console.error(`${titleOf(one)} failed:\n${(error as Error).message}`)
      process.exitCode = 1
    }
  }
}

if (process.env.BENCH_CASE) {
  const { subjects, index } = JSON.parse(process.env.BENCH_CASE)
  try {
    console.log(JSON.stringify(await chosenCases(subjects)[index].measure()))
  } catch (error) {
    console.error((error as Error).stack)
  }
  // This also stops the servers and watchers that the case started.
  process.exit()
}
await measureAll()
