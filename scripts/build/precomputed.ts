import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'rolldown'
import { compiledOs, inFile } from './compiled-os.ts'
import { replace } from './replace.ts'

/** Modules whose values are worked out now, so that users never pay for them. */
export function precomputed({ osInFiles = false } = {}): Plugin[] {
  return [
    replace(/compiler-build\.ts$/, () => `export const COMPILER_BUILD = '${hashOfSources()}'`),
    replace(/bundled-os\.ts$/, (context) =>
      compiledOs((text) => (osInFiles ? inFile(context, text) : JSON.stringify(text))),
    ),
  ]
}

/** Covers whatever could change a compiled object or the way that it is stored. */
function hashOfSources(): string {
  const hash = createHash('sha256').update(readFileSync('package.json'))
  for (const name of readdirSync('packages').sort()) {
    const folder = join('packages', name, 'src')
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
      if (/(?<!\.test)\.(ts|jack)$/.test(file)) hash.update(readFileSync(join(folder, file)))
    }
  }
  return hash.digest('hex').slice(0, 32)
}
