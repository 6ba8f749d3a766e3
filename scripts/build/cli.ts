import { bundle } from './bundle.ts'
import type { OutputFile } from './dist.ts'
import { precomputed } from './precomputed.ts'

/** CommonJS, because starting Node's ES module loader takes a fifth as long as starting Node. */
export const bundleCli = (): Promise<OutputFile[]> =>
  bundle({
    input: { nandpack: 'packages/cli/src/launch.ts' },
    platform: 'node',
    plugins: precomputed({ osInFiles: true }),
    output: {
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      comments: false,
    },
  })
