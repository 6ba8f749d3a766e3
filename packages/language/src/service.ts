import { Analyzer, type CompileOptions, osTexts } from '@nandpack/compiler'
import {
  extensionOf,
  OS_PREFIX,
  type Position,
  type Range,
  rangeOf,
  resolveOptions,
} from '@nandpack/core'
import { Document } from './document.ts'
import type { Mention } from './file-kind.ts'
import { Folder, type Found } from './folder.ts'
import { functionSizes, lineCode, lineHover } from './generated-code.ts'
import { KINDS } from './kinds.ts'
import { highlightsOfMentions, outlineOfMentions } from './mentions.ts'
import { overlap, plain, touches } from './ranges.ts'
import { spellingFixes } from './spelling.ts'
import type {
  Completion,
  Finding,
  Fix,
  FunctionSize,
  Highlight,
  Hover,
  LineCode,
  OutlineItem,
  Place,
  Refused,
  Renaming,
  Signature,
} from './types.ts'

type Files = Record<string, string>

/** An editor's questions about one folder. Any text will do, and a file that is missing is empty. */
export class LanguageService {
  #options: CompileOptions = {}
  #analyzer = new Analyzer()
  #folder = new Folder(new Map(), new Map(), this.#analyzer, {})

  constructor(options: CompileOptions = {}) {
    this.setFiles({}, options)
  }

  /** The whole folder. Only files that differ are read again, unless `options` is a new object. */
  setFiles(files: Files, options: CompileOptions = this.#options): void {
    const earlier = options === this.#options ? this.#folder : undefined
    if (!earlier) this.#analyzer = new Analyzer(options)
    const open = ([name, text]: [string, string]): [string, Document] => {
      const known = earlier?.documents.get(name)
      if (known?.text === text) return [name, known]
      return [name, new Document(name, text, KINDS[extensionOf(name)], this.#analyzer)]
    }
    const os = earlier?.os ?? new Map(osEntries(options).map(open))
    const documents = new Map(Object.entries(files).map(open))
    this.#options = options
    this.#folder = new Folder(documents, os, this.#analyzer, options)
  }

  /** The names of the files that are compiled together. */
  get sources(): string[] {
    return this.#folder.sources.map(({ name }) => name)
  }

  /** Also of the OS's files, to which definitions lead. */
  textOf(file: string): string | undefined {
    return this.#folder.get(file)?.text
  }

  findings(file: string): Finding[] {
    const folder = this.#folder
    const document = folder.documents.get(file)
    if (!document) return []
    return document.kind?.findings?.(document, folder) ?? folder.diagnosticsOf(document)
  }

  /** All that may stand there. The editor narrows them by what has been typed. */
  completions(file: string, at: Position): Completion[] {
    const document = this.#folder.get(file)
    return document?.kind?.completions?.(document, at, this.#folder) ?? []
  }

  signature(file: string, at: Position): Signature | undefined {
    const document = this.#folder.get(file)
    return document?.kind?.signature?.(document, at, this.#folder)
  }

  hover(file: string, at: Position): Hover | undefined {
    const folder = this.#folder
    const document = folder.get(file)
    const mention = document && mentionAt(document, at)
    if (!mention) return document && lineHover(document, at)
    const describe = (owner: Document | undefined): Omit<Hover, 'range'> | undefined => {
      const definition = owner?.definitions.get(mention.key)
      return owner && definition && owner.kind?.describe?.(owner, definition)
    }
    // The course's OS is often in the folder as VM code, which says nothing of its functions.
    const description =
      describe(folder.definitionOf(mention, document)?.document) ??
      describe(folder.osClass(mention.name.split('.', 1)[0])) ??
      document?.kind?.describeBuiltIn?.(mention)
    return description && { ...description, range: plain(mention) }
  }

  definitions(file: string, at: Position): Place[] {
    const here = this.#mentionAt(file, at)
    if (here?.mention.kind === 'file') {
      const names = here.document.kind?.filesNamed?.(here.mention.name, this.#folder) ?? []
      return names.map((name) => ({ file: name, ...rangeOf({ line: 1, column: 1 }, 0) }))
    }
    const found = here && this.#folder.definitionOf(here.mention, here.document)
    return found ? [placeOf(found)] : []
  }

  references(file: string, at: Position, withDefinitions = true): Place[] {
    const here = this.#mentionAt(file, at)
    return (here ? this.#folder.mentionsOf(here.mention.key, here.document) : [])
      .filter(({ mention }) => withDefinitions || !mention.isDefinition)
      .map(placeOf)
  }

  /** The range of the name that would be changed. */
  prepareRename(file: string, at: Position): Range | Refused {
    const result = this.#rename(file, at)
    if ('refusal' in result) return result
    const edit = result.edits.find((one) => one.file === file && touches(one, at))
    return edit ? plain(edit) : NOTHING_TO_RENAME
  }

  rename(file: string, at: Position, name: string): Renaming | Refused {
    return this.#rename(file, at, name)
  }

  outline(file: string): OutlineItem[] {
    const document = this.#folder.get(file)
    return document ? (document.kind?.outline ?? outlineOfMentions)(document) : []
  }

  /** In order, and with none overlapping. */
  highlights(file: string): Highlight[] {
    const document = this.#folder.get(file)
    if (!document) return []
    return (document.kind?.highlights ?? highlightsOfMentions)(document, this.#folder)
  }

  /** For the findings that touch `range`, or else its lines: Vim's cursor cannot reach a line's end. */
  fixes(file: string, range: Range): Fix[] {
    const document = this.#folder.get(file)
    if (!document) return []
    const findings = this.findings(file)
    const within = (span: Range): Fix[] =>
      findings
        .filter((finding) => overlap(finding, span))
        .flatMap((finding) =>
          (
            document.kind?.fixes?.(document, finding, this.#folder) ??
            spellingFixes(document, finding)
          ).map((fix) => ({ ...fix, finding })),
        )
    const near = within(range)
    return near.length > 0 ? near : within({ ...range, column: 1, endColumn: Infinity })
  }

  /** None while the file has errors. */
  sizes(file: string, fromLine = 1, toLine = Infinity): FunctionSize[] {
    const document = this.#folder.get(file)
    return document ? functionSizes(document, fromLine, toLine) : []
  }

  lineCode(file: string, line: number): LineCode | Refused {
    const document = this.#folder.get(file)
    return document ? lineCode(document, line) : { commands: [], assembly: [] }
  }

  /** The whole new text, or undefined where the file is to be left alone. */
  format(file: string): string | undefined {
    const document = this.#folder.documents.get(file)
    return document?.kind?.format?.(document.text)
  }

  #mentionAt(file: string, at: Position): Found | undefined {
    const document = this.#folder.get(file)
    const mention = document && mentionAt(document, at)
    return mention && { document, mention }
  }

  #rename(file: string, at: Position, name?: string): Renaming | Refused {
    const here = this.#mentionAt(file, at)
    const found = here && this.#folder.definitionOf(here.mention, here.document)
    if (!found) return NOTHING_TO_RENAME
    const { document, mention } = found
    if (this.#folder.isOs(document)) return { refusal: "The OS's names cannot be changed." }
    return document.kind?.rename?.(document, mention, this.#folder, name) ?? NOTHING_TO_RENAME
  }
}

const NOTHING_TO_RENAME: Refused = { refusal: 'Only a name that Jack declares can be renamed.' }

const mentionAt = ({ mentions }: Document, at: Position): Mention | undefined =>
  mentions.findLast((mention) => touches(mention, at))

const placeOf = ({ document, mention }: Found): Place => ({
  file: document.name,
  ...plain(mention),
})

function osEntries({ os, osFiles }: CompileOptions): [string, string][] {
  // A folder that was named but not read is an error of every build, and no reason to stop here.
  const texts = osTexts(resolveOptions({ os: os === 'none' ? os : 'bundled' }), osFiles)
  return Object.entries(texts).map(([name, text]) => [OS_PREFIX + name, text])
}
