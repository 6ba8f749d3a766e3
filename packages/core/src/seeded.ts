/** Numbers from 0 up to but not including 1. The same seed gives the same ones on any machine. */
export function seededFractions(seed: number): () => number {
  let state = Math.imul(seed, 0x85ebca6b)
  return (): number => {
    state = (state + 0x9e3779b9) | 0
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32
  }
}
