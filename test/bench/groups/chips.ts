import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SOLVED } from '../../../packages/hdl/src/fixtures/solved.ts'
import { COURSE_DIR, courseFiles } from '../../support/course.ts'
import { type Case, type Figure, time, timeInTurns, times } from '../measure.ts'
import { BIN, Probed, runNode, runPeer } from '../processes.ts'
import { pauseBetweenSaves } from '../saves.ts'
import { settings } from '../settings.ts'

const PROJECTS = ['01', '02', '03/a', '03/b', '05']
const SAVED = { Mux: '01', ALU: '02', RAM16K: '03/b', CPU: '05' }
const ROUNDS = 3

/** The course's scripts beside solved chips: by project, or the first three projects in one folder. */
function solvedTree(isFlat = false): string {
  const root = mkdtempSync(join(tmpdir(), 'nandpack-chips-'))
  process.once('exit', () => rmSync(root, { recursive: true, force: true }))
  for (const project of isFlat ? PROJECTS.slice(0, -1) : PROJECTS) {
    const folder = isFlat ? root : join(root, project)
    mkdirSync(folder, { recursive: true })
    for (const [name, text] of Object.entries(courseFiles(project))) {
      const chip = /^load (\w+\.hdl)/m.exec(text)?.[1]
      if (chip) writeFileSync(join(folder, chip), SOLVED[chip])
      writeFileSync(join(folder, name), text)
    }
  }
  return root
}

/** A peer runs every script but Memory.tst, at which the course's simulator waits for a key. */
async function timeTree(): Promise<Figure> {
  const root = solvedTree()
  const scripts = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(
    (path) => path.endsWith('.tst') && !path.endsWith('Memory.tst'),
  )
  const peers = settings['peer-script'].map((command) => (): void => {
    for (const script of scripts) runPeer(command, { script: join(root, script) })
  })
  const [value, ...theirs] = await timeInTurns(
    [() => runNode([BIN, 'test', root]), ...peers],
    ROUNDS,
  )
  const notes = theirs.map(
    (ms, index) => `${times(value / ms)} peer ${index + 1} (${ms.toFixed(0)} ms)`,
  )
  return { value, unit: 'ms', note: notes.join(', ') }
}

/** From just before the write to the arrival of all the verdicts that it bears on. */
async function timeSaves(root: string, folder: string, chip: string): Promise<Figure> {
  const watcher = new Probed([BIN, 'watch', folder, '--json'], root)
  async function verdict(): Promise<void> {
    const { passed, tested } = await watcher.nextRecord<{ passed: boolean; tested: string[] }>()
    if (!passed || !tested.includes(`${chip}.tst`)) throw new Error(`${chip} did not pass`)
  }
  await verdict()
  const figure = await time(() => {
    appendFileSync(join(root, folder, `${chip}.hdl`), '// saved\n')
    return verdict()
  }, pauseBetweenSaves)
  return { ...figure, ...(await watcher.memoryNow()) }
}

export function chips(): Case[] {
  if (!COURSE_DIR) return []
  const saves = Object.entries(SAVED).map(([subject, project]) => ({
    feature: 'save to verdict',
    subject,
    measure: () => timeSaves(solvedTree(), project, subject),
  }))
  const flatSaves = ['ALU', 'RAM16K', 'Not'].map((subject) => ({
    feature: 'save to verdict, from Nand up',
    subject,
    measure: () => timeSaves(solvedTree(true), '.', subject),
  }))
  return [{ feature: 'test a tree', subject: 'solved', measure: timeTree }, ...saves, ...flatSaves]
}
