/** Times the language server through its pipes, as an editor meets it. */
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { readSources } from '@nandpack/builder'
import { stemOf } from '@nandpack/core'
import type { CompletionItem, CompletionList, Diagnostic, Range } from 'vscode-languageserver'
import manifest from '../../../package.json'
import { LspClient } from '../../support/lsp-client.ts'
import { type Case, type Figure, time } from '../measure.ts'
import { settings } from '../settings.ts'
import { Copy, type Subject, writeFiles } from '../subjects.ts'

type Files = Record<string, string>

const largestOf = (files: Files): string =>
  Object.keys(files).reduce((a, b) => (files[b].length > files[a].length ? b : a))

const COPIES = [...'123456789']

/** A program as it is, and ten times as large in two ways. */
const GROWTHS: Record<string, (files: Files) => Files> = {
  '': (files) => files,
  ' ×10 classes': (files) => {
    const classes = new RegExp(`\\b(${Object.keys(files).map(stemOf).join('|')})\\b`, 'g')
    const copies = COPIES.flatMap((copy) =>
      Object.entries(files).map((file) => file.map((text) => text.replace(classes, `$1_${copy}`))),
    )
    return { ...files, ...Object.fromEntries(copies) }
  },
  ' ×10 file': (files) => {
    const name = largestOf(files)
    const text = files[name]
    const [start, end] = [
      text.search(/^\s*(function|method|constructor)\b/m),
      text.lastIndexOf('}'),
    ]
    const heading = /\b((?:function|method|constructor)\s+\w+\s+\w+)/g
    const copies = COPIES.map((copy) => text.slice(start, end).replace(heading, `$1_${copy}`))
    return { ...files, [name]: text.slice(0, end) + copies.join('') + text.slice(end) }
  },
}

/** The line before the first statement of the longest subroutine, which is the worst to edit. */
function lineToEdit(text: string): number {
  const headings = text.matchAll(/^[ \t]*(function|method|constructor)\b/gm)
  const starts = Array.from(headings, ({ index }) => index)
  const parts = starts.map((start, at) => [start, starts[at + 1] ?? text.length])
  const [start] = parts.reduce((a, b) => (b[1] - b[0] > a[1] - a[0] ? b : a))
  const statement = start + text.slice(start).search(/^[ \t]*(let|do|if|while|return)\b/m)
  return text.slice(0, statement).split('\n').length - 1
}

/** An editor with a program's largest file open, and a new line in it on which to type. */
class Session {
  readonly uri: string
  readonly line: number
  readonly #client: LspClient
  readonly #text: string
  #pulls = false
  #typed = ''

  constructor(args: string[], folder: string, files: Files) {
    const name = largestOf(files)
    this.uri = pathToFileURL(join(folder, name)).href
    this.line = lineToEdit(files[name])
    this.#text = files[name].split('\n').toSpliced(this.line, 0, '').join('\n')
    this.#client = new LspClient(args)
  }

  async start(): Promise<Diagnostic[]> {
    const { capabilities } = await this.#client.initialize()
    this.#pulls = capabilities.diagnosticProvider !== undefined
    return this.#diagnostics(this.#client.open(this.uri, this.#text, 'jack'))
  }

  /** Makes `text` what has been typed, and gives the diagnostics. */
  type(text: string): Promise<Diagnostic[]> {
    return this.#diagnostics(this.#change(text))
  }

  /** The request follows the edit at once, as when a dot is typed. */
  async complete(text: string): Promise<CompletionItem[]> {
    this.#change(text)
    const position = { line: this.line, character: text.length }
    const context = { triggerKind: 2, triggerCharacter: '.' }
    const offers = await this.#client.ask<CompletionItem[] | CompletionList>(
      'completion',
      this.uri,
      position,
      { context },
    )
    return 'items' in offers ? offers.items : offers
  }

  stop(): void {
    this.#client.child.kill()
  }

  #change(text: string): Promise<Diagnostic[]> {
    const lines = this.#typed.split('\n')
    const end = { line: this.line + lines.length - 1, character: lines[lines.length - 1].length }
    const range: Range = { start: { line: this.line, character: 0 }, end }
    this.#typed = text
    return this.#client.change(this.uri, text, range)
  }

  async #diagnostics(pushed: Promise<Diagnostic[]>): Promise<Diagnostic[]> {
    if (!this.#pulls) return pushed
    return (await this.#client.ask<{ items: Diagnostic[] }>('diagnostic', this.uri)).items
  }
}

/** Every other text has a line more, so that all that follows it moves. */
const FEATURES: Record<string, (session: Session) => Promise<Figure>> = {
  'keystroke half-typed': (session) => timeTyping(session, (count) => `do Sys.wait(${count}`, true),
  'keystroke whole': (session) => timeTyping(session, (count) => `do Sys.wait(${count});`, false),
  completion: (session) =>
    time(
      async () => {
        const offers = await session.complete('do Screen.')
        if (!offers.some(({ label }) => label.includes('drawPixel'))) throw new Error('No offer')
      },
      () => session.type('do Screen'),
    ),
}

function timeTyping(
  session: Session,
  textOf: (count: number) => string,
  isWrong: boolean,
): Promise<Figure> {
  let count = 0
  return time(async () => {
    const found = await session.type(textOf(++count) + (count % 2 ? '\n' : ''))
    const isFaulted = found.some(
      ({ range, severity }) => severity === 1 && Math.abs(range.start.line - session.line) < 4,
    )
    if (isFaulted !== isWrong) throw new Error(`Unexpected diagnostics: ${JSON.stringify(found)}`)
  })
}

export function editor(subjects: Subject[]): Case[] {
  const servers = [
    ['', [manifest.bin.nandpack, 'lsp', '--stdio']] as const,
    ...settings['peer-server'].map((path) => [' (peer)', [path, '--stdio']] as const),
  ]
  const jackOf = ({ folder }: Subject): Files =>
    Object.fromEntries(
      Object.entries(readSources(folder).files).filter(([name]) => name.endsWith('.jack')),
    )
  const chosen = subjects.filter(
    (one) => one.origin !== 'generated' && Object.keys(jackOf(one)).length > 0,
  )

  async function measure(
    feature: string,
    subject: Subject,
    growth: string,
    args: string[],
  ): Promise<Figure> {
    const { folder } = new Copy(subject)
    const files = GROWTHS[growth](jackOf(subject))
    writeFiles(folder, files)
    let session: Session | undefined
    const start = async (): Promise<Session> => {
      session?.stop()
      session = new Session(args, folder, files)
      await session.start()
      return session
    }
    const figure = await (feature === 'start' ? time(start) : FEATURES[feature](await start()))
    session?.stop()
    const lines = (text: string): number => text.split('\n').length
    const note = `${lines(files[largestOf(files)])} of ${lines(Object.values(files).join(''))} lines`
    return { ...figure, note }
  }

  return ['start', ...Object.keys(FEATURES)].flatMap((feature) =>
    chosen.flatMap((subject) =>
      Object.keys(GROWTHS).flatMap((growth) =>
        servers.map(([who, args]) => ({
          feature,
          subject: subject.name + growth + who,
          measure: () => measure(feature, subject, growth, [...args]),
        })),
      ),
    ),
  )
}
