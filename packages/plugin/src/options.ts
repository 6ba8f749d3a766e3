import type { Options } from '@nandpack/core'

type Pattern = string | RegExp | readonly (string | RegExp)[]

/** An import's query overrides `Options` and `sources`. Relative paths start from the project's root. */
export interface PluginOptions extends Options {
  /**
   * Whether a production bundle keeps the sources and scripts. Default `false`. A dev server and
   * Vitest always have them.
   */
  sources?: boolean
  /** In Vitest, an LCOV file to write with the Jack and VM lines that the tests ran. */
  coverage?: string
  /** Only folders and files that match are programs. By default, all are. */
  include?: Pattern
  exclude?: Pattern
  /** By default the user's cache folder. `false` keeps nothing on disk. */
  cacheDir?: string | false
  /** Whether to declare the types of folder imports, under `node_modules`. Default `true`. */
  types?: boolean
}

/** Only what every host asks of a plugin, so that these types need none of them installed. */
export interface HostPlugin {
  name: string
}
