import type { CompileOptions } from '@nandpack/compiler'
import { sourceFile } from '@nandpack/core'
import { type Finding, type FunctionSize, LanguageService, type Place } from '@nandpack/language'

/** Each takes a search for names, and a file with more than this has worse troubles. */
const MAX_FIXED = 30

export interface Advice {
  findings: (Finding & { fixes: string[] })[]
  sizes: FunctionSize[]
}

/** The services of any editor, and the questions that would otherwise take several messages. */
export class PageService extends LanguageService {
  /** Positions are then those of the editor, which shows no BOM. */
  open(files: Record<string, string>, options?: CompileOptions): void {
    const shown = Object.entries(files).map(([name, text]) => [name, sourceFile(name, text).text])
    this.setFiles(Object.fromEntries(shown), options)
  }

  advice(file: string): Advice {
    let room = MAX_FIXED
    const findings = this.findings(file).map((finding) => {
      const near = finding.severity !== 'hint' && room-- > 0 ? this.fixes(file, finding) : []
      const own = near.filter((fix) => fix.finding.message === finding.message)
      return { ...finding, fixes: [...new Set(own.map(({ title }) => title))] }
    })
    return { findings, sizes: this.sizes(file) }
  }

  /** The text of each place's line. */
  linesAt(places: Place[]): string[] {
    const files = [...new Set(places.map(({ file }) => file))]
    const lines = new Map(files.map((file) => [file, this.textOf(file)?.split('\n')]))
    return places.map(({ file, line }) => lines.get(file)?.[line - 1] ?? '')
  }
}
