import { GifReader } from 'omggif'

/** Each frame as a viewer shows it: a byte for each pixel, with 1 for black. */
export function gifFrames(bytes: Uint8Array): { ms: number; pixels: Uint8Array }[] {
  const reader = new GifReader(bytes)
  const rgba = new Uint8Array(4 * reader.width * reader.height)
  return Array.from({ length: reader.numFrames() }, (_, frame) => {
    reader.decodeAndBlitFrameRGBA(frame, rgba)
    const pixels = new Uint8Array(rgba.length / 4).map((_, at) => Number(rgba[4 * at] === 0))
    return { ms: 10 * reader.frameInfo(frame).delay, pixels }
  })
}
