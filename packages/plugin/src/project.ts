import { readdirSync } from 'node:fs'
import { statOf } from '@nandpack/builder'
import type { ViteDevServer } from 'vite'
import type { Vitest } from 'vitest/node'
import type { Loader } from './loader.ts'
import { CODE_FILE, MODULE_FILE } from './module-id.ts'
import type { PluginOptions } from './options.ts'
import type { WatchFilter } from './watch-hooks.ts'

/** What the plugin's parts share. The host's hooks fill it in. */
export class Project {
  readonly options: PluginOptions
  root: string = process.cwd()
  server?: ViteDevServer
  vitest?: Vitest
  /** Which files Rollup's watch mode is set to watch. */
  watchFilter?: WatchFilter
  /** There from the first import of a program. Until then, the compiler is not even loaded. */
  loader?: Loader

  constructor(options: PluginOptions) {
    this.options = options
  }

  /** The loader, if `path` is a program. One that has lost its sources stays ours, to report it. */
  async loaderFor(path: string): Promise<Loader | undefined> {
    if (this.loader?.hasLoaded(path)) return this.loader
    if (!looksLikeProgram(path)) return undefined
    const { Loader } = await import('./loader.ts')
    this.loader ??= new Loader(this)
    return this.loader.accepts(path) ? this.loader : undefined
  }

  close(): void {
    this.loader?.close()
    this.loader = undefined
  }
}

/** A first look, which needs no compiler. */
function looksLikeProgram(path: string): boolean {
  const stats = statOf(path)
  if (!stats?.isDirectory()) return stats !== undefined && MODULE_FILE.test(path)
  try {
    return readdirSync(path).some((name) => CODE_FILE.test(name))
  } catch {
    return false
  }
}
