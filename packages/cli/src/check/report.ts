import { join } from 'node:path'
import type { Excerpt, Verdict } from '@nandpack/check'
import { codeFrame, counted, printable, sourceFile } from '@nandpack/core'
import { colors, MARKS, print, printJson, showPath } from '../terminal.ts'
import type { FoundProgram } from './programs.ts'

/** A shrunk program is shown whole. */
const MOST_LINES = 30

const indented = (text: string, depth: number): string =>
  text.replace(/^(?=.)/gm, ' '.repeat(depth))
const asText = (text: string): string => text.split('\n').map(printable).join('\n')

function frameOf({ title, text, line, context }: Excerpt): string {
  const source = sourceFile(title, text.trimEnd())
  const lines = source.text.split('\n')
  if (line && lines.length > MOST_LINES) {
    const column = Math.max(1, (lines[line - 1] ?? '').search(/\S/) + 1)
    return codeFrame(source, { line, column }, context)
  }
  const shown = lines.slice(0, MOST_LINES).map((content, index) => {
    const gutter = line ? `${`${index + 1}`.padStart(2)} | ` : ''
    const row = gutter + printable(content.slice(0, 160))
    return index + 1 === line ? colors.red(`> ${row}`) : `  ${row}`
  })
  const rest = lines.length - shown.length
  return [...shown, ...(rest > 0 ? [`  … and ${counted(rest, 'more line')}`] : [])].join('\n')
}

/** Prints one check's verdicts as they come, and then what works. */
export class Report {
  readonly verdicts: Verdict[] = []
  readonly #programs: FoundProgram[]
  readonly #isJson: boolean

  constructor(programs: FoundProgram[], isJson = false) {
    this.#programs = programs
    this.#isJson = isJson
  }

  get failures(): Verdict[] {
    return this.verdicts.filter(({ passed }) => !passed)
  }

  add(verdict: Verdict): void {
    this.verdicts.push(verdict)
    const { program, passed, message, feature, excerpts = [] } = verdict
    if (this.#isJson) printJson(verdict)
    else if (passed) {
      print(`${MARKS.passed} ${printable(program)} ${colors.dim(asText(feature ?? message))}`)
    } else {
      print(
        `${MARKS.failed} ${colors.bold(this.#placeOf(verdict))}${feature ? ` ${colors.dim(feature)}` : ''}`,
      )
      print(indented(asText(message), 2))
      for (const excerpt of excerpts) {
        print(`\n  ${colors.bold(printable(excerpt.title))}\n${indented(frameOf(excerpt), 2)}`)
      }
      print('')
    }
  }

  finish(): void {
    if (this.#isJson) return
    const { verdicts, failures } = this
    const broken = new Set(failures.map(({ feature }) => feature))
    const working = new Set(
      verdicts.flatMap(({ feature }) => (feature && !broken.has(feature) ? feature : [])),
    )
    if (failures.length > 0 && working.size > 0) print(`Working: ${[...working].join('; ')}.`)
    for (const note of new Set(verdicts.flatMap(({ note }) => note ?? []))) print(asText(note))
    const passes = `${verdicts.length - failures.length} passed`
    print(
      failures.length > 0
        ? `${colors.red(`${failures.length} failed`)}, ${passes}`
        : colors.green(passes),
    )
  }

  /** A line of the user's own file is named so that editors can follow it. */
  #placeOf({ program, file, line }: Verdict): string {
    if (!file || !line) return printable(program)
    const own = this.#programs.find(({ path }) => path === program)
    return own && Object.hasOwn(own.files, file) && file.endsWith(own.extension)
      ? `${showPath(join(own.folder, file))}:${line}`
      : printable(`${program}, ${file}:${line}`)
  }
}
