import { CompiledCode } from './compiled-code.ts'
import { webAssemblyIsAllowed } from './instantiate.ts'

/** All that the CPU takes from this folder, apart from types. */
export interface WasmTier {
  compile: typeof CompiledCode.compile
}

/** Gives undefined where the host runs no WebAssembly. */
export function wasmTier(): WasmTier | undefined {
  return webAssemblyIsAllowed() ? CompiledCode : undefined
}
