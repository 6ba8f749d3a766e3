// The picture in the sprite editor. The browser keeps the latest.
import { quote, SCREEN_HEIGHT, SCREEN_WIDTH, stemOf } from '@nandpack/core'
import { rowsOf } from '@nandpack/game'
import { batch, signal } from '@preact/signals'
import { Refusal } from '../refusal.ts'
import { changeSettings, setting } from './settings.ts'

export const INKS = { Black: '#', White: '.', Transparent: ' ' }

const MAX_PICTURE_BYTES = 32 * 2 ** 20
const MOST_UNDOS = 100

export const isEditingSprite = signal(false)
export const spriteName = signal('Sprite')
/** A character of `INKS` for each pixel. */
export const sprite = signal<string[]>(
  setting('sprite').peek() ?? Array(16).fill(INKS.White.repeat(16)),
)
export const earlierSprites = signal<string[][]>([])

function show(rows: string[]): void {
  sprite.value = rows
  changeSettings({ sprite: rows })
}

/** Makes what follows one step for Undo. */
export function beginChange(): void {
  earlierSprites.value = [...earlierSprites.value, sprite.value].slice(-MOST_UNDOS)
}

export function undoChange(): void {
  show(earlierSprites.value.at(-1) ?? sprite.value)
  earlierSprites.value = earlierSprites.value.slice(0, -1)
}

function change(rows: string[]): void {
  beginChange()
  show(rows)
}

export function paint(x: number, y: number, ink: string): void {
  const row = sprite.value[y]
  if (row?.[x] === undefined || row[x] === ink) return
  show(sprite.value.with(y, row.slice(0, x) + ink + row.slice(x + 1)))
}

export function resize(width: number, height: number): void {
  const within = (size: number, most: number): number =>
    Math.min(Math.max(Math.round(size) || 1, 1), most)
  const length = within(width, SCREEN_WIDTH)
  change(
    Array.from({ length: within(height, SCREEN_HEIGHT) }, (_, y) =>
      (sprite.value[y] ?? '').slice(0, length).padEnd(length, INKS.White),
    ),
  )
}

const recolour = (inkOf: (ink: string) => string): void =>
  change(sprite.value.map((row) => row.replace(/./g, inkOf)))

export const clear = (): void => recolour(() => INKS.White)
export const invert = (): void =>
  recolour((ink) => ({ [INKS.Black]: INKS.White, [INKS.White]: INKS.Black })[ink] ?? ink)

export const isPicture = ({ name }: File): boolean => /\.(png|gif|bmp|jpe?g|webp)$/i.test(name)

/** `space-ship 2.png` gives `SpaceShip2`. */
function classNameOf(file: string): string {
  const words = stemOf(file).match(/[a-z\d]+/gi) ?? []
  const name = words.map((word) => word[0].toUpperCase() + word.slice(1)).join('')
  return /^[A-Z]/.test(name) ? name : `Sprite${name}`
}

/** Opens the editor on a picture. Throws `Refusal`. */
export async function openPicture(file: File): Promise<void> {
  const name = quote(file.name)
  if (file.size > MAX_PICTURE_BYTES)
    throw new Refusal(`${name} is over the limit of ${MAX_PICTURE_BYTES / 2 ** 20} MB.`)
  const bitmap = await createImageBitmap(file).catch(() =>
    Promise.reject(new Refusal(`${name} cannot be read as a picture.`)),
  )
  const { width, height } = bitmap
  if (width > SCREEN_WIDTH || height > SCREEN_HEIGHT) {
    throw new Refusal(
      `${name} is ${width} by ${height} pixels. Shrink it to fit the screen's ${SCREEN_WIDTH} by ${SCREEN_HEIGHT}.`,
    )
  }
  const context = new OffscreenCanvas(width, height).getContext('2d')
  if (!context) throw new Refusal(`${name} cannot be read as a picture.`)
  context.drawImage(bitmap, 0, 0)
  batch(() => {
    change(rowsOf(context.getImageData(0, 0, width, height)))
    spriteName.value = classNameOf(file.name)
    isEditingSprite.value = true
  })
}
