import { dirname, resolve } from 'node:path'
import {
  type Builder,
  type Inputs,
  noteProgram,
  osFolderOf,
  readSources,
  realPathOf,
  type Sources,
  statOf,
} from '@nandpack/builder'
import { CompileError, diagnoseFile, type Options, type Program } from '@nandpack/core'
import type { Chip } from '@nandpack/hdl'
import { type Rules, refusalToServe } from './access.ts'
import { type Folders, type HostError, toHostError } from './host-error.ts'
import { mistakeIn, optionsIn } from './query.ts'

export interface Request {
  id: string
  path: string
  query: URLSearchParams
}

export type Outcome =
  | { sources: Sources; program: Program | Chip; error?: undefined }
  | { sources?: Sources; program?: undefined; error: HostError }

export interface Settings {
  builder: Builder
  /** The plugin's own options, with `os` absolute where it is a folder. */
  defaults: Options
  root: string
  /** Only where the result goes to a browser from a dev server. */
  isAllowed?: Rules
  /** Only for the import of a chip. */
  buildChip?: (sources: Sources, last?: Chip) => Chip
}

/** One import: a path and options, and how to build them. */
export class ImportedProgram {
  readonly #request: Request
  readonly #settings: Settings
  readonly #options: Options
  readonly #folder: string
  #chip?: Chip

  constructor(request: Request, settings: Settings) {
    this.#request = request
    this.#settings = settings
    this.#options = { ...settings.defaults, ...optionsIn(request.query) }
    const path = resolve(request.path)
    this.#folder = statOf(path)?.isFile() ? dirname(path) : path
  }

  /** With `inputs`, it notes what the outcome depends on. */
  build(inputs?: Inputs): Outcome {
    const { builder, buildChip, defaults, root, isAllowed } = this.#settings
    // Each time, since the option may name a link.
    const folders: Folders = { folder: this.#folder, osFolder: realOsFolder(this.#options, root) }
    const options = { ...this.#options, os: folders.osFolder ?? this.#options.os }
    // A query can be typed into a URL, so only the configured OS is trusted.
    const trusted = [this.#folder, realOsFolder(defaults, root) ?? this.#folder]
    const checkAccess = (path: string): void => {
      if (isAllowed?.(path, trusted) === false) throw refusalToServe(path)
    }
    const noteFile =
      inputs && noteProgram(inputs, this.#request.path, osFolderOf(this.#options.os, root))
    let sources: Sources | undefined
    try {
      const mistake = mistakeIn(this.#request.query)
      if (mistake) throw new CompileError([diagnoseFile(mistake, 'options')])
      // The folders first, so that not even their files' names get out.
      for (const path of [this.#request.path, folders.osFolder]) {
        if (path) checkAccess(realPathOf(path))
      }
      sources = readSources(this.#request.path, {
        os: options.os,
        beforeRead: (path) => {
          noteFile?.(path)
          checkAccess(path)
        },
      })
      this.#chip = buildChip?.(sources, this.#chip)
      return { sources, program: this.#chip ?? builder.compile(sources, options).program }
    } catch (error) {
      if (error instanceof CompileError) return { sources, error: toHostError(error, folders) }
      // A fault of ours. Thrown from a watcher's timer, it would end the dev server.
      return { sources, error: Object.assign(error as HostError, { plugin: 'nandpack' }) }
    }
  }
}

function realOsFolder({ os }: Options, root: string): string | undefined {
  const folder = osFolderOf(os, root)
  return folder && realPathOf(folder)
}
