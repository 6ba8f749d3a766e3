import { bundle } from './bundle.ts'
import type { OutputFile } from './dist.ts'
import { loadOnFirstCall } from './on-first-call.ts'
import { builtPlayer } from './player.ts'
import { precomputed } from './precomputed.ts'

/** Left to itself, Rolldown cuts these into a dozen small files, and Node pays for each. */
const EVERY_COMMAND = /packages[\\/](core|vm)[\\/]|picocolors/

/** CommonJS, because starting Node's ES module loader takes a fifth as long as starting Node. */
export const bundleCli = (): Promise<OutputFile[]> =>
  bundle({
    input: { nandpack: 'packages/cli/src/launch.ts' },
    platform: 'node',
    plugins: [precomputed({ osInFiles: true }), builtPlayer(), loadOnFirstCall()],
    output: {
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      comments: false,
      codeSplitting: { groups: [{ name: 'core', test: EVERY_COMMAND }] },
    },
  })
