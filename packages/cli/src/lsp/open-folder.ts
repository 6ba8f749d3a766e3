import { basename, dirname, resolve } from 'node:path'
import {
  isFolder,
  noteProgram,
  readSources,
  type Sources,
  type Watch,
  type Watcher,
} from '@nandpack/builder'
import { CompileError, type Options } from '@nandpack/core'
import { LanguageService } from '@nandpack/language'

type OnDisk = Pick<Sources, 'files' | 'osFiles' | 'osFolder'> & { failure?: string }

export interface Surroundings {
  options: Options
  watcher: Watcher
  /** The text of each file that the editor has open, by its path. */
  buffers: Map<string, { text: string }>
  onChange(folder: OpenFolder): void
  onFailure(message: string): void
}

/** A folder in which the editor has a file open: what is on the disk, under what is unsaved. */
export class OpenFolder {
  readonly path: string
  readonly isOnDisk: boolean
  readonly #surroundings: Surroundings
  readonly #service = new LanguageService()
  readonly #watch: Watch<OnDisk> | undefined
  #options?: Options & { name: string; osFiles?: Sources['osFiles'] }
  #isStale = true

  /** One that is not `isOnDisk` holds only its buffers. */
  constructor(path: string, isOnDisk: boolean, surroundings: Surroundings) {
    this.path = path
    this.isOnDisk = isOnDisk
    this.#surroundings = surroundings
    if (!isOnDisk) return
    const { os } = surroundings.options
    this.#watch = surroundings.watcher.watch<OnDisk>({
      read: (inputs) => readDisk(path, os, noteProgram(inputs, path, os)),
      onChange: (disk, previous) => {
        if (JSON.stringify(disk.osFiles) !== JSON.stringify(previous.osFiles)) {
          this.#options = undefined
        }
        if (disk.failure && disk.failure !== previous.failure) surroundings.onFailure(disk.failure)
        surroundings.onChange(this)
      },
    })
    if (this.#disk.failure) surroundings.onFailure(this.#disk.failure)
  }

  get #disk(): OnDisk {
    return this.#watch?.value ?? { files: {} }
  }

  get service(): LanguageService {
    if (!this.#isStale) return this.#service
    const { buffers, options } = this.#surroundings
    const files = { ...this.#disk.files }
    for (const [path, { text }] of buffers) {
      const name = this.nameOf(path)
      if (name !== undefined) files[name] = text
    }
    this.#options ??= { ...options, name: basename(this.path), osFiles: this.#disk.osFiles }
    this.#service.setFiles(files, this.#options)
    this.#isStale = false
    return this.#service
  }

  /** What the program calls the file, if it is part of it. A tested class may lie above. */
  nameOf(path: string): string | undefined {
    if (dirname(path) === this.path) return basename(path)
    return Object.keys(this.#disk.files).find(
      (name) => name.startsWith('../') && resolve(this.path, name) === path,
    )
  }

  /** The path of a file of the OS, where that is in the folder that `--os` names. */
  osPathOf(name: string): string | undefined {
    const { osFolder, osFiles = {} } = this.#disk
    return osFolder && Object.hasOwn(osFiles, name) ? resolve(osFolder, name) : undefined
  }

  markStale(): void {
    this.#isStale = true
  }

  /** For a change to files, which must not rest on a save that has yet to be noticed. */
  refresh(): void {
    this.#watch?.refresh()
  }

  close(): void {
    this.#watch?.close()
  }
}

function readDisk(path: string, os: Options['os'], beforeRead: (file: string) => void): OnDisk {
  // A new file's folder may be made only when the file is saved.
  if (!isFolder(path)) return { files: {} }
  try {
    const { files, osFiles, osFolder } = readSources(path, { os, beforeRead })
    return { files, osFiles, osFolder }
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown
    return { files: {}, failure: `Only the open files of ${path} are read. ${thrown.message}` }
  }
}
