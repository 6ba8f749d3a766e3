import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { folderTexts } from '../../support/folder-texts.ts'
import { type Case, type Figure, time, times } from '../measure.ts'
import { BIN, runNode, runPeer } from '../processes.ts'
import { library } from '../product.ts'
import { settings } from '../settings.ts'

const STUDENTS = 100
/** A loop over the whole class takes minutes, and as long for each student as for these. */
const STUDENTS_FOR_PEER = 3

/** Each student's files hold the tests as well, because the course's tools need them side by side. */
function makeClass(project: string, root: string): string[] {
  const scripts = readdirSync(project, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /(?<!VME)\.tst$/.test(path),
  )
  for (const script of scripts) {
    const folder = dirname(script)
    const name = basename(folder)
    const program = library.compile(folderTexts(join(project, folder)), { name, optimize: 'none' })
    for (let student = 0; student < STUDENTS; student++) {
      const own = join(root, String(student), folder)
      mkdirSync(own, { recursive: true })
      cpSync(join(project, folder), own, { recursive: true })
      // No two are the same, in text or in code.
      writeFileSync(join(own, `${name}.asm`), `@${student}\n${library.formatAsm(program)}`)
    }
  }
  return scripts
}

async function timeGrading(project: string): Promise<Figure> {
  const root = mkdtempSync(join(tmpdir(), 'nandpack-class-'))
  process.once('exit', () => rmSync(root, { recursive: true, force: true }))
  const scripts = makeClass(project, root)
  const args = [BIN, 'grade', root, '--tests', project]
  const summary = runPeer(`"${process.execPath}" ${args.map((arg) => `"${arg}"`).join(' ')}`, {})
  if (!summary.includes(`${STUDENTS} passed all`)) throw new Error(summary)
  const figure = await time(() => runNode(args))
  const notes = settings['peer-script'].map((command, index) => {
    const start = performance.now()
    for (let student = 0; student < STUDENTS_FOR_PEER; student++) {
      for (const script of scripts)
        runPeer(command, { script: join(root, String(student), script) })
    }
    const ms = ((performance.now() - start) * STUDENTS) / STUDENTS_FOR_PEER
    const scaled = `${(ms / 1000).toFixed(0)} s, scaled from ${STUDENTS_FOR_PEER} students`
    return `${times(ms / figure.value)} as fast as a loop over peer ${index + 1} (${scaled})`
  })
  return { ...figure, note: notes.join(', ') }
}

/** Only where `COURSE_DIR` names the course's files. */
export function grading(): Case[] {
  const { COURSE_DIR } = process.env
  if (!COURSE_DIR) return []
  const measure = (): Promise<Figure> => timeGrading(join(COURSE_DIR, '08'))
  return [{ feature: `${STUDENTS} students`, subject: 'project-8', measure }]
}
