import type { Analyzer, Reading } from '@nandpack/compiler'
import { checkReadable, type SourceFile, sourceFile, stemOf } from '@nandpack/core'
import type { FileKind, Mention } from './file-kind.ts'

/** One text of one file. Each thing is worked out when it is first asked for, and then kept. */
export class Document {
  readonly name: string
  /** As it was given. */
  readonly text: string
  readonly source: SourceFile
  /** None for a file that is not text, or is of no language that we know. */
  readonly kind: FileKind | undefined
  readonly #analyzer: Analyzer
  #reading?: Reading
  #mentions?: Mention[]
  #definitions?: Map<string, Mention>

  constructor(name: string, text: string, kind: FileKind | undefined, analyzer: Analyzer) {
    this.name = name
    this.text = text
    this.source = sourceFile(name, asEditorsCount(text))
    this.kind = checkReadable(this.source) ? undefined : kind
    this.#analyzer = analyzer
  }

  get reading(): Reading {
    this.#reading ??= this.#analyzer.read(this.name, this.source.text)
    return this.#reading
  }

  get mentions(): Mention[] {
    this.#mentions ??= this.kind?.mentions(this) ?? []
    return this.#mentions
  }

  /** By key. */
  get definitions(): Map<string, Mention> {
    this.#definitions ??= new Map(
      this.mentions.filter(({ isDefinition }) => isDefinition).map((one) => [one.key, one]),
    )
    return this.#definitions
  }

  /** For a file that compiles to VM commands: what other files call it. */
  get className(): string {
    return this.reading.module?.names?.className ?? stemOf(this.name)
  }

  get lineEnd(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? '\n'
  }
}

/** A build drops a BOM, and reads `\r\r\n` as one line end. An editor counts all of them. */
const asEditorsCount = (text: string): string =>
  text
    .replace(/^\uFEFF+/, ({ length }) => ' '.repeat(length))
    .replaceAll('\r\n', '\n')
    .replaceAll('\r', '\n')
