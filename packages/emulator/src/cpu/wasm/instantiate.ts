export interface Exports {
  memory: WebAssembly.Memory
  run(first: number, second: number): number
}

/** Gives undefined if the host refuses, for its security policy or for lack of memory. */
export function instantiate(bytes: Uint8Array<ArrayBuffer>): Exports | undefined {
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Exports
  } catch (error) {
    // Invalid code is our own fault, and must not pass for a refusal.
    if (!WebAssembly.validate(bytes)) throw error
  }
}
