import { join, resolve } from 'node:path'
import type { Plugin } from 'rolldown'
import { replace } from './replace.ts'

const CPU = resolve('packages/emulator/src/cpu')
const pathOf = (file: string): string => JSON.stringify(join(CPU, file))

/** A module that only `import()` reaches. Bundlers warn of one that is imported both ways. */
const LATE_FILE = 'late-tier.js'
const LATE = `import { wasmTier } from ${pathOf('wasm/tier.ts')}
export const tier = { wasmTier }`

/** If the download fails, the interpreter goes on running everything. */
const LOADER = `let tier, request
export function loadTier() {
  if (!tier) request ??= import(${pathOf(LATE_FILE)}).then((late) => useTier(late.tier), () => {})
  return tier?.wasmTier()
}
export function useTier(loaded) { tier = loaded }`

/** Their long calls are synchronous, so a download could never arrive in time. */
const NEED_IT_AT_ONCE =
  /(harness[\\/]src[\\/]harness|scripts[\\/]src[\\/]run-script|check-translation)\.ts$/

const USE_IT = `
import { useTier } from ${pathOf('load-tier.ts')}
import { wasmTier } from ${pathOf('wasm/tier.ts')}
useTier({ wasmTier })`

/** In the browser build, a page with only `createMachine` fetches the WebAssembly tier if it is needed. */
export const tierOnDemand = (): Plugin[] => [
  replace(/load-tier\.ts$/, () => LOADER),
  replace(/late-tier\.js$/, () => LATE),
  {
    name: 'tier-on-demand',
    resolveId: { filter: { id: /late-tier\.js$/ }, handler: (id) => id },
    transform: { filter: { id: NEED_IT_AT_ONCE }, handler: (code) => code + USE_IT },
  },
]
