import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build, type Plugin } from 'rolldown'
import { rawImports } from '../raw-imports.js'
import { replace } from './replace.ts'

/** Puts the shipped page's script and style in place of built-player.ts. */
export const builtPlayer = (): Plugin =>
  replace(/built-player\.ts$/, async (_, id) => {
    const folder = join(dirname(id), 'player')
    const style = readFileSync(join(folder, 'style.css'), 'utf8')
      .replace(/\/\*.*?\*\//gs, '')
      .replace(/\s+/g, ' ')
      .replace(/ ?([{};,]) ?/g, '$1')
    return `export const PLAYER = ${JSON.stringify({ script: await bundleScript(folder), style })}`
  })

async function bundleScript(folder: string): Promise<string> {
  const { output } = await build({
    input: join(folder, 'main.ts'),
    tsconfig: join(folder, '../../../../tsconfig.base.json'),
    treeshake: { moduleSideEffects: false },
    checks: { pluginTimings: false },
    plugins: [
      rawImports(),
      // The interpreter is several times as fast as real time needs.
      replace(/load-tier\.ts$/, () => 'export const loadTier = () => undefined'),
    ],
    output: { minify: true, comments: false },
    write: false,
  })
  const script = output[0].code.trim()
  if (/<\/script|<!--/i.test(script)) throw new Error("The player's script could end its element")
  return script
}
