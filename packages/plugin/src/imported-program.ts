import { dirname, resolve } from 'node:path'
import {
  type Builder,
  osFolderOf,
  readSources,
  realPathOf,
  type Sources,
  statOf,
} from '@nandpack/builder'
import { CompileError, diagnoseFile, type Options, type Program } from '@nandpack/core'
import { type Rules, refusalToServe } from './access.ts'
import { type Folders, type HostError, toHostError } from './host-error.ts'
import { mistakeIn, optionsIn } from './query.ts'

export interface Request {
  id: string
  path: string
  query: URLSearchParams
}

export type Outcome =
  | { sources: Sources; program: Program; error?: undefined }
  | { sources?: Sources; program?: undefined; error: HostError }

export interface Settings {
  builder: Builder
  /** The plugin's own options, with `os` absolute where it is a folder. */
  defaults: Options
  root: string
  /** Only where the result goes to a browser from a dev server. */
  isAllowed?: Rules
}

/** One import: a path and options, and how to build them. */
export class ImportedProgram {
  readonly folders: Folders
  readonly #request: Request
  readonly #settings: Settings
  readonly #options: Options
  readonly #trusted: string[]

  constructor(request: Request, settings: Settings) {
    const { defaults, root } = settings
    this.#request = request
    this.#settings = settings
    const options: Options = { ...defaults, ...optionsIn(request.query) }
    const osFolder = realOsFolder(options, root)
    const path = resolve(request.path)
    const folder = statOf(path)?.isFile() ? dirname(path) : path
    this.#options = { ...options, os: osFolder ?? options.os }
    this.folders = { folder, osFolder }
    // A query can be typed into a URL, so only the configured OS is trusted.
    this.#trusted = [folder, realOsFolder(defaults, root) ?? folder]
  }

  build(beforeRead?: (path: string) => void): Outcome {
    let sources: Sources | undefined
    try {
      const mistake = mistakeIn(this.#request.query)
      if (mistake) throw new CompileError([diagnoseFile(mistake, 'options')])
      // The folders first, so that not even their files' names get out.
      for (const path of [this.#request.path, this.folders.osFolder]) {
        if (path) this.#checkAccess(realPathOf(path))
      }
      sources = readSources(this.#request.path, {
        os: this.#options.os,
        beforeRead: (path) => {
          this.#checkAccess(path)
          beforeRead?.(path)
        },
      })
      return { sources, program: this.#settings.builder.compile(sources, this.#options).program }
    } catch (error) {
      if (error instanceof CompileError) return { sources, error: toHostError(error, this.folders) }
      // A fault of ours. Thrown from a watcher's timer, it would end the dev server.
      return { sources, error: Object.assign(error as HostError, { plugin: 'nandpack' }) }
    }
  }

  #checkAccess(path: string): void {
    if (this.#settings.isAllowed?.(path, this.#trusted) === false) throw refusalToServe(path)
  }
}

function realOsFolder({ os }: Options, root: string): string | undefined {
  const folder = osFolderOf(os, root)
  return folder && realPathOf(folder)
}
