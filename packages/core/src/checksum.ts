/** A short name for a text, to tell whether it has changed: 32-bit FNV-1a, and the length. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  }
  return (hash >>> 0).toString(36) + text.length.toString(36)
}
