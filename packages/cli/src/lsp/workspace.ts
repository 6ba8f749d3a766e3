import { basename, dirname, join, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { Watcher } from '@nandpack/builder'
import { extensionOf, isOsFile, type Options, OS_PREFIX } from '@nandpack/core'
import { type Finding, LANGUAGE_EXTENSIONS, type LanguageService } from '@nandpack/language'
import type { TextDocument } from 'vscode-languageserver-textdocument'
import { OpenFolder, type Surroundings } from './open-folder.ts'
import { isOsCopy, OsFiles } from './os-files.ts'

interface Buffer {
  uri: string
  version: number
  text: string
  folder: OpenFolder
}

/** An open file, as a request needs it. */
export interface Target {
  folder: OpenFolder
  service: LanguageService
  file: string
}

export interface Client {
  publish(uri: string, findings: Finding[], version?: number): void
  warn(message: string): void
}

/** The open files and their folders. Each folder is a program, and no other is ever read. */
export class Workspace {
  readonly #client: Client
  readonly #surroundings: Surroundings
  readonly #osFiles = new OsFiles()
  /** By path. */
  readonly #buffers = new Map<string, Buffer>()
  readonly #folders = new Map<string, OpenFolder>()
  /** By URI. */
  readonly #paths = new Map<string, string>()
  /** For each folder, what the editor was last told of each path. */
  readonly #published = new Map<OpenFolder, Map<string, string>>()
  readonly #due = new Set<OpenFolder>()
  #timer?: NodeJS.Immediate
  #loneFiles = 0

  constructor(options: Options, client: Client) {
    this.#client = client
    this.#surroundings = {
      options,
      watcher: new Watcher(),
      buffers: this.#buffers,
      onChange: (folder) => this.#schedule(folder),
      onFailure: client.warn,
    }
  }

  get folders(): OpenFolder[] {
    return [...this.#folders.values()]
  }

  /** A file was opened or edited. */
  update(document: TextDocument): void {
    const { uri, version } = document
    const path = this.#paths.get(uri) ?? this.#place(document)
    if (path === undefined) return
    const folder = this.#folders.get(dirname(path)) as OpenFolder
    this.#buffers.set(path, { uri, version, text: document.getText(), folder })
    this.#changed(path)
  }

  close(uri: string): void {
    const path = this.#paths.get(uri)
    const folder = path && this.#buffers.get(path)?.folder
    if (!folder) return
    this.#paths.delete(uri)
    this.#buffers.delete(path)
    // The editor may spell this URI in its own way, which later reports would not.
    if (this.#published.get(folder)?.delete(path)) this.#client.publish(uri, [])
    if (![...this.#buffers.values()].some((buffer) => buffer.folder === folder)) {
      this.#publish(folder, new Map())
      this.#folders.delete(folder.path)
      this.#published.delete(folder)
      this.#due.delete(folder)
      folder.close()
    }
    this.#changed(path)
  }

  targetOf(uri: string): Target | undefined {
    const path = this.#paths.get(uri)
    const folder = path && this.#buffers.get(path)?.folder
    if (!folder) return undefined
    const file = (isOsCopy(path) ? OS_PREFIX : '') + basename(path)
    return { folder, service: folder.service, file }
  }

  /** The version is null for a file that is not open. */
  identify(folder: OpenFolder, file: string): { uri: string; version: number | null } {
    const { uri, version = null } = this.#identify(this.#pathOf(folder, file))
    return { uri, version }
  }

  #identify(path: string): { uri: string; version?: number } {
    return this.#buffers.get(path) ?? { uri: pathToFileURL(path).href }
  }

  #pathOf(folder: OpenFolder, file: string): string {
    if (!isOsFile(file)) return resolve(folder.path, file)
    const name = file.slice(OS_PREFIX.length)
    return folder.osPathOf(name) ?? this.#osFiles.pathOf(name, folder.service.textOf(file) ?? '')
  }

  /** Gives a newly opened file its path and its folder, unless it is in no language of ours. */
  #place({ uri, languageId }: TextDocument): string | undefined {
    const onDisk = pathOfUri(uri)
    const name = basename(onDisk ?? uri.replace(/[?#].*/, '').replace(/^[^/]*:/, ''))
    const isKnown = LANGUAGE_EXTENSIONS.includes(extensionOf(name))
    const extension = isKnown ? '' : `.${languageId.replace(/^hack-?/, '')}`
    if (!isKnown && !LANGUAGE_EXTENSIONS.includes(extension)) return undefined
    // A text with no file, such as a new tab or an old revision, is alone in a folder of its own.
    const path =
      (isKnown && onDisk) ||
      join(resolve(`/nandpack-unsaved/${++this.#loneFiles}`), name + extension)
    const folder = dirname(path)
    if (!this.#folders.has(folder)) {
      const isOnDisk = path === onDisk && !isOsCopy(path)
      this.#folders.set(folder, new OpenFolder(folder, isOnDisk, this.#surroundings))
    }
    this.#paths.set(uri, path)
    return path
  }

  #changed(path: string): void {
    for (const folder of this.#folders.values()) {
      if (folder.nameOf(path) !== undefined) this.#schedule(folder)
    }
  }

  /** Two turns let the next message in first, so that a burst of edits is analysed once. */
  #schedule(folder: OpenFolder): void {
    folder.markStale()
    this.#due.add(folder)
    clearImmediate(this.#timer)
    this.#timer = setImmediate(() => {
      this.#timer = setImmediate(() => this.#diagnose())
    })
  }

  #diagnose(): void {
    for (const folder of this.#due) {
      this.#due.delete(folder)
      const { service } = folder
      const open = [...this.#buffers].filter(([, buffer]) => buffer.folder === folder)
      // A class above the folder is reported with its own folder.
      const sources = service.sources.filter((name) => !name.startsWith('../'))
      const paths = [...open.map(([path]) => path), ...sources.map((one) => join(folder.path, one))]
      const findings = paths.map((path) => [path, this.#findingsOf(folder, path)] as const)
      this.#publish(folder, new Map(findings))
    }
  }

  /** Hints are for open files alone, and a text with no file has no name to be wrong. */
  #findingsOf({ service, isOnDisk }: OpenFolder, path: string): Finding[] {
    if (isOsCopy(path)) return []
    return service
      .findings(basename(path))
      .filter(({ severity }) => severity !== 'hint' || this.#buffers.has(path))
      .filter(({ code }) => isOnDisk || code !== 'jack-class-name')
  }

  /** Sends what differs from last time. An open file's new version always gets an answer. */
  #publish(folder: OpenFolder, findings: Map<string, Finding[]>): void {
    const before = this.#published.get(folder) ?? new Map<string, string>()
    const after = new Map<string, string>()
    for (const path of new Set([...findings.keys(), ...before.keys()])) {
      const { uri, version } = this.#identify(path)
      const list = findings.get(path) ?? []
      if (list.length > 0 || version !== undefined) after.set(path, JSON.stringify([version, list]))
      if (after.get(path) !== before.get(path)) this.#client.publish(uri, list, version)
    }
    this.#published.set(folder, after)
  }
}

function pathOfUri(uri: string): string | undefined {
  try {
    return fileURLToPath(uri)
  } catch {
    return undefined
  }
}
