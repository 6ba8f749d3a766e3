import { SCREEN_HEIGHT, SCREEN_WIDTH } from '@nandpack/core'
import { encode } from 'fast-png'

/** Eight-bit grey, which every viewer and library reads. */
export function screenPng(pixels: Uint8Array): Uint8Array {
  const data = pixels.map((black) => (black ? 0 : 255))
  const text = { Software: 'nandpack' }
  return encode({ width: SCREEN_WIDTH, height: SCREEN_HEIGHT, channels: 1, data, text })
}
