import { SCREEN_HEIGHT, SCREEN_WIDTH } from '@nandpack/core'

/**
 * Rows of text, in which `#` is black, a space is transparent and anything else is white. Or an
 * image as a canvas or a PNG decoder gives it: 8 bits each of grey or of red, green and blue, with
 * or without alpha.
 */
export type Picture = readonly string[] | Image

interface Image {
  width: number
  height: number
  data: ArrayLike<number>
}

const HALF = 128

/** The picture as rows of one length. Throws `RangeError`. */
export function rowsOf(picture: Picture): string[] {
  const { width, height } =
    'data' in picture
      ? picture
      : {
          width: picture.reduce((most, row) => Math.max(most, row.length), 0),
          height: picture.length,
        }
  if (width > SCREEN_WIDTH || height > SCREEN_HEIGHT) {
    throw new RangeError(
      `The picture is ${width} by ${height} pixels, and the screen only ${SCREEN_WIDTH} by ${SCREEN_HEIGHT}`,
    )
  }
  return 'data' in picture ? readImage(picture) : picture.map((row) => row.padEnd(width))
}

function readImage(image: Image): string[] {
  const { width, height, data } = image
  const channels = data.length / (width * height)
  // A decoder may give a palette's indexes or other depths, which would pass for dark pixels.
  const { depth = 8, palette } = image as { depth?: number; palette?: unknown }
  if (![1, 2, 3, 4].includes(channels) || depth !== 8 || (palette && channels === 1)) {
    throw new RangeError('An image needs 8 bits each of grey or RGB for a pixel, and may add alpha')
  }
  function inkAt(at: number): string {
    if (channels % 2 === 0 && data[at + channels - 1] < HALF) return ' '
    const luma =
      channels < 3 ? data[at] : (299 * data[at] + 587 * data[at + 1] + 114 * data[at + 2]) / 1000
    return luma < HALF ? '#' : '.'
  }
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => inkAt((y * width + x) * channels)).join(''),
  )
}
