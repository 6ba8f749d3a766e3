import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

/** A user's file as a browser would read it: UTF-8, unless a byte order mark says UTF-16. */
export const decodeText = (bytes: Uint8Array | ArrayBuffer): string => legacyHookDecode(bytes)
