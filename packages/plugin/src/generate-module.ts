import { deserialize, type Program, publishProgram, serialize } from '@nandpack/core'
import type { Chip } from '@nandpack/hdl'
import { connectProgram, type Stamp } from './client.ts'

/**
 * Where users' text could be taken for something else by tools that search code as text: the end of
 * a script element, `__VITE_ASSET__`, `import.meta`, `process.env`, `vi.mock`, `sourceMappingURL=`.
 */
const MISTAKABLE = /[<\u2028\u2029]|_(?=_)|\.(?=meta|env|mock)|(?<=URL)=|@(?=vite)/g

/** A string literal of JSON. The escapes are JSON's own, so that a minifier cannot undo them. */
function literalOf(json: string): string {
  const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, '0')
  return JSON.stringify(json.replace(MISTAKABLE, (character) => `\\u${hex(character)}`))
}

/** The module imports nothing, so it works wherever its folder lies. With a stamp, it is hot. */
export function generateModule(program: Program | Chip, stamp?: Stamp): string {
  const lines = [
    `const deserialize = ${deserialize}`,
    `let program = /* @__PURE__ */ deserialize(${literalOf(serialize(program))})`,
    'export { program as default }',
  ]
  if (stamp) {
    const first = `{ ...JSON.parse(${literalOf(JSON.stringify(stamp))}), program }`
    const parts = ['import.meta.hot', first, '(next) => { program = next }', 'deserialize']
    lines.push(`if (import.meta.hot) (${connectProgram})(${parts.join(', ')}, ${publishProgram})`)
  }
  return `${lines.join(';\n')};\n`
}
