import { type BuildOptions, build } from 'rolldown'
import manifest from '../../package.json'
import { rawImports } from '../raw-imports.js'
import type { OutputFile } from './dist.ts'

const INSTALLED = Object.keys(manifest.peerDependencies)

export const entries = (...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `packages/nandpack/src/${name}.ts`]))

/** Bundles the workspace's packages and our small libraries, but not what users install. */
export async function bundle(options: BuildOptions): Promise<OutputFile[]> {
  const { output } = await build({
    tsconfig: 'tsconfig.base.json',
    external: new RegExp(`^(${INSTALLED.join('|')})(/|$)`),
    checks: { pluginTimings: false },
    // Our modules do nothing when imported, so one whose exports are unused can go.
    treeshake: { moduleSideEffects: false },
    ...options,
    plugins: [rawImports(), options.plugins],
    write: false,
  })
  return output
}
