import { type WasmTier, wasmTier } from './wasm/tier.ts'

/**
 * The CPU's only way to the WebAssembly tier, taken once a run has proved long. A bundler may swap
 * this module for one that loads the tier later or never: while it gives undefined, the interpreter
 * runs everything and the CPU asks again from time to time.
 */
export const loadTier = (): WasmTier | undefined => wasmTier()
