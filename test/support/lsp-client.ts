import { type ChildProcessWithoutNullStreams, type SpawnOptions, spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import {
  type ClientCapabilities,
  createMessageConnection,
  type Diagnostic,
  type InitializeResult,
  type MessageConnection,
  type Position,
  type PublishDiagnosticsParams,
  type Range,
} from 'vscode-languageserver/node'

/** An editor's side of a language server, which it starts and speaks to over stdio. */
export class LspClient {
  readonly child: ChildProcessWithoutNullStreams
  /** The latest for each URI. */
  readonly diagnostics = new Map<string, Diagnostic[]>()
  readonly messages: string[] = []
  readonly #connection: MessageConnection
  readonly #published = new EventEmitter()
  #version = 0

  /** `args` are Node's. */
  constructor(args: string[], options: Pick<SpawnOptions, 'cwd' | 'env'> = {}) {
    this.child = spawn(process.execPath, args, options)
    this.#connection = createMessageConnection(this.child.stdout, this.child.stdin)
    this.child.stderr.pipe(process.stderr)
    this.child.on('close', () => this.#connection.dispose())
    this.#connection.onRequest(() => null)
    this.#connection.onNotification('window/showMessage', ({ message }: { message: string }) => {
      this.messages.push(message)
    })
    this.#connection.onNotification(
      'textDocument/publishDiagnostics',
      ({ uri, diagnostics, version }: PublishDiagnosticsParams) => {
        this.diagnostics.set(uri, diagnostics)
        this.#published.emit(`${uri} ${version ?? this.#version}`, diagnostics)
      },
    )
    this.#connection.listen()
  }

  async initialize(capabilities: ClientCapabilities = {}, more = {}): Promise<InitializeResult> {
    const params = { processId: process.pid, rootUri: null, capabilities, ...more }
    const result = await this.request<InitializeResult>('initialize', params)
    await this.#connection.sendNotification('initialized', {})
    return result
  }

  request<Result>(method: string, params: object): Promise<Result> {
    return this.#connection.sendRequest(method, params)
  }

  /** A request about a file, such as `hover`. */
  ask<Result>(name: string, uri: string, position?: Position, more = {}): Promise<Result> {
    return this.request(`textDocument/${name}`, { textDocument: { uri }, position, ...more })
  }

  /** This and `change` resolve to the diagnostics of the new text. */
  open(uri: string, text: string, languageId = ''): Promise<Diagnostic[]> {
    return this.#tell('didOpen', { uri, text, languageId })
  }

  change(uri: string, text: string, range?: Range): Promise<Diagnostic[]> {
    return this.#tell('didChange', { uri }, { contentChanges: [{ text, range }] })
  }

  close(uri: string): Promise<void> {
    return this.#connection.sendNotification('textDocument/didClose', { textDocument: { uri } })
  }

  /** Resolves to the server's exit status. */
  async stop(): Promise<number> {
    const closed = once(this.child, 'close')
    await this.#connection.sendRequest('shutdown')
    await this.#connection.sendNotification('exit')
    return (await closed)[0]
  }

  async #tell(
    name: string,
    document: { uri: string; text?: string; languageId?: string },
    more = {},
  ): Promise<Diagnostic[]> {
    const textDocument = { ...document, version: ++this.#version }
    const published = once(this.#published, `${document.uri} ${textDocument.version}`)
    await this.#connection.sendNotification(`textDocument/${name}`, { textDocument, ...more })
    return (await published)[0]
  }
}
