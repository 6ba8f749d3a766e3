import type { LineCode } from '@nandpack/language'
import * as vscode from 'vscode'
import { LanguageClient, RevealOutputChannelOn } from 'vscode-languageclient/node'
import type { Cli } from './cli.ts'

/** Not `git`, whose old revisions would each bring their problems, nor our own listings. */
const SCHEMES = ['file', 'untitled', 'vscode-vfs']

/** The language server. Its options are flags, so a change of settings starts another. */
export class Server {
  readonly #cli: Cli
  readonly #languages: string[]
  readonly #outputChannel = vscode.window.createOutputChannel('nandpack', { log: true })
  #client?: LanguageClient
  /** Starts and stops happen one at a time. */
  #settled: Promise<void> = Promise.resolve()

  constructor(cli: Cli, languages: string[]) {
    this.#cli = cli
    this.#languages = languages
  }

  restart(): Promise<void> {
    void this.stop()
    return this.#next(() => {
      this.#client = new LanguageClient('nandpack', this.#cli.launch(['lsp', '--stdio']), {
        documentSelector: this.#languages.flatMap((language) =>
          SCHEMES.map((scheme) => ({ language, scheme })),
        ),
        initializationOptions: { hasGrammar: true },
        outputChannel: this.#outputChannel,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      })
      return this.#client.start()
    })
  }

  stop(): Promise<void> {
    return this.#next(async () => this.#client?.dispose())
  }

  async lineCode(document: vscode.TextDocument, line: number): Promise<LineCode | undefined> {
    await this.#settled
    const textDocument = { uri: document.uri.toString() }
    const position = { line, character: 0 }
    return this.#client?.sendRequest('nandpack/lineCode', { textDocument, position })
  }

  #next(step: () => Promise<void>): Promise<void> {
    this.#settled = this.#settled.then(step).catch((error) => this.#outputChannel.error(error))
    return this.#settled
  }
}
