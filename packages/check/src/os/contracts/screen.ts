import { KBD, SCREEN, SCREEN_HEIGHT, SCREEN_WIDTH } from '@nandpack/core'
import type { Random } from '../../tool/random.ts'
import type { Bench } from '../bench.ts'
import { Breach, type Contract, callText } from '../contract.ts'

const RIGHT = SCREEN_WIDTH - 1
const BOTTOM = SCREEN_HEIGHT - 1
/** Several times what the book's `drawPixel` takes, with its multiplication and division. */
const CYCLES_PER_PIXEL = 20_000

type Box = [left: number, top: number, right: number, bottom: number]

interface Shape {
  /** Nothing outside it may change. */
  box: Box
  /** Within the box: whether a pixel is part of the shape, or undefined where the book allows both. */
  covers(x: number, y: number): boolean | undefined
  /** How many pixels the book's algorithm draws. */
  pixels: number
}

const wordAt = (x: number, y: number): number => SCREEN + y * 32 + (x >> 4)
const colourOf = (isBlack: boolean): string => (isBlack ? 'black' : 'white')
const isBlackAt = (ram: Int32Array, x: number, y: number): boolean =>
  (ram[wordAt(x, y)] & (1 << (x & 15))) !== 0

function wrongPixel(text: string, x: number, y: number, isBlack: boolean): Breach {
  const colours = `${colourOf(isBlack)}, expected ${colourOf(!isBlack)}`
  return new Breach('os-wrong-screen', `After ${text}, pixel (${x}, ${y}) is ${colours}`)
}

/** Draws on a screen of the other colour or, with `isOver`, of the same. */
function draw(
  bench: Bench,
  name: string,
  args: number[],
  shape: Shape,
  ink: boolean,
  isOver = false,
) {
  const { ram } = bench
  const paper = isOver ? ink : !ink
  const blank = paper ? -1 : 0
  const text = `${callText(name, ...args)} in ${colourOf(ink)} on ${colourOf(paper)}`
  ram.fill(blank, SCREEN, KBD)
  const limit = (shape.pixels + 100) * CYCLES_PER_PIXEL
  bench.call(name, args, { text, budget: Math.min(limit + 30_000_000, 500_000_000) })
  const [left, top, right, bottom] = shape.box
  for (let y = 0; y < SCREEN_HEIGHT; y++) {
    for (let start = 0; start < SCREEN_WIDTH; start += 16) {
      const isAway = y < top || y > bottom || start > right || start + 15 < left
      if (isAway && ram[wordAt(start, y)] === blank) continue
      for (let x = start; x < start + 16; x++) {
        const covers = !isAway && x >= left && x <= right && shape.covers(x, y)
        const isBlack = isBlackAt(ram, x, y)
        if (covers !== undefined && isBlack !== (covers ? ink : paper)) {
          throw wrongPixel(text, x, y, isBlack)
        }
      }
    }
  }
  if (bench.cycles <= limit) return text
  const cost = `${Math.round(bench.cycles / shape.pixels)} cycles for each pixel`
  throw new Breach('os-slow', `${text} takes ${cost}, far more than the book's algorithm`)
}

function setColor(bench: Bench, isBlack: boolean): void {
  bench.call('Screen.setColor', [-isBlack], { text: callText('Screen.setColor', isBlack) })
}

/** All in black, and the first few in white and over their own colour too. */
function drawAll(
  bench: Bench,
  name: string,
  calls: number[][],
  shapeOf: (...args: number[]) => Shape,
  inspect?: (args: number[], text: string, ink: boolean) => void,
): void {
  for (const ink of [true, false]) {
    setColor(bench, ink)
    for (const [index, args] of calls.slice(0, ink ? undefined : 8).entries()) {
      const text = draw(bench, name, args, shapeOf(...args), ink)
      inspect?.(args, text, ink)
      if (index < 4) draw(bench, name, args, shapeOf(...args), ink, true)
    }
  }
}

function rectangle(...[left, top, right = left, bottom = top]: number[]): Shape {
  const pixels = (right - left + 1) * (bottom - top + 1)
  return { box: [left, top, right, bottom], covers: () => true, pixels }
}

/** The book's staircase and Bresenham's line differ, but both stay within a pixel of the true line. */
function line(...[x1, y1, x2, y2]: number[]): Shape {
  const [dx, dy] = [x2 - x1, y2 - y1]
  const length = Math.hypot(dx, dy)
  return {
    box: [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)],
    covers(x, y) {
      const isEnd = (x === x1 && y === y1) || (x === x2 && y === y2)
      if (isEnd || dx === 0 || dy === 0) return true
      return Math.abs((x - x1) * dy - (y - y1) * dx) <= 1.5 * length ? undefined : false
    },
    pixels: Math.abs(dx) + Math.abs(dy) + 1,
  }
}

/** A line has a pixel in each column that it crosses, and in each row. */
function requireUnbroken(ram: Int32Array, args: number[], text: string, ink: boolean): void {
  const [left, top, right, bottom] = line(...args).box
  const [columns, rows] = [new Set<number>(), new Set<number>()]
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      if (isBlackAt(ram, x, y) !== ink) continue
      columns.add(x)
      rows.add(y)
    }
  }
  for (const [axis, seen, from, to] of [
    ['x', columns, left, right],
    ['y', rows, top, bottom],
  ] as const) {
    for (let at = from; at <= to; at++) {
      if (seen.has(at)) continue
      throw new Breach('os-wrong-screen', `${text} has a gap: no pixel where ${axis} is ${at}`)
    }
  }
}

/** The rim depends on rounding, apart from the four points on the axes. */
function circle(...[centreX, centreY, radius]: number[]): Shape {
  return {
    box: [centreX - radius, centreY - radius, centreX + radius, centreY + radius],
    covers(x, y) {
      const distance = Math.sqrt((x - centreX) ** 2 + (y - centreY) ** 2)
      if (distance <= radius - 1 || x === centreX || y === centreY) return true
      return distance <= radius + 1 ? undefined : false
    },
    pixels: 4 * radius ** 2,
  }
}

const somewhere = (random: Random, margin = 0): number[] => [
  random.between(margin, RIGHT - margin),
  random.between(margin, BOTTOM - margin),
]

const DIRECTIONS = [
  ...[
    [20, 0],
    [0, 20],
    [20, 7],
    [7, -20],
    [-20, 0],
    [0, -20],
    [20, -7],
    [7, 20],
  ],
  ...[
    [-20, 7],
    [-7, 20],
    [-20, -7],
    [-7, -20],
    [9, 9],
    [9, -9],
    [-9, 9],
    [-9, -9],
  ],
  ...[
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
    [30, 1],
    [1, 30],
    [5, 0],
    [-70, 0],
  ],
]

export const SCREEN_CLASS: Contract = {
  drawPixel(bench, random) {
    // The course's own test draws before it sets a colour.
    draw(bench, 'Screen.drawPixel', [3, 5], rectangle(3, 5), true)
    const corners = [
      [0, 0],
      [RIGHT, BOTTOM],
      [RIGHT, 0],
      [0, BOTTOM],
    ]
    const bits = Array.from({ length: 17 }, (_, bit) => [47 - bit, 9])
    const calls = [...corners, ...bits, ...random.several(20, 20, () => somewhere(random))]
    drawAll(bench, 'Screen.drawPixel', calls, rectangle)
  },

  setColor(bench) {
    for (const ink of [false, true, true, false, false, true]) {
      setColor(bench, ink)
      for (const x of [3, 4]) draw(bench, 'Screen.drawPixel', [x, 5], rectangle(x, 5), ink)
    }
  },

  clearScreen(bench) {
    for (const ink of [true, false]) {
      setColor(bench, ink)
      bench.ram.fill(-1, SCREEN, KBD)
      const text = `\`Screen.clearScreen()\` with the colour ${colourOf(ink)}`
      bench.call('Screen.clearScreen', [], { text, budget: 1_000_000_000 })
      const word = bench.ram.subarray(SCREEN, KBD).findIndex(Boolean)
      if (word >= 0) {
        const bits = bench.ram[SCREEN + word]
        throw wrongPixel(text, (word % 32) * 16 + 31 - Math.clz32(bits & -bits), word >> 5, true)
      }
      bench.ram.fill(ink ? 0 : -1, SCREEN, KBD)
      bench.call('Screen.drawPixel', [3, 5])
      if (isBlackAt(bench.ram, 3, 5) === ink) continue
      throw wrongPixel(`${text} and then \`Screen.drawPixel(3, 5)\``, 3, 5, !ink)
    }
  },

  drawLine(bench, random) {
    const calls = [
      ...DIRECTIONS.map(([dx, dy]) => [100, 60, 100 + dx, 60 + dy]),
      ...[
        [0, 0, RIGHT, 0],
        [RIGHT, BOTTOM, 0, BOTTOM],
        [RIGHT, 0, RIGHT, BOTTOM],
      ],
      ...[
        [0, 0, RIGHT, BOTTOM],
        [0, BOTTOM, RIGHT, 0],
        [16, 3, 31, 3],
        [15, 3, 32, 3],
      ],
      ...random.several(12, 12, () => [...somewhere(random), ...somewhere(random)]),
    ]
    drawAll(bench, 'Screen.drawLine', calls, line, (args, text, ink) =>
      requireUnbroken(bench.ram, args, text, ink),
    )
  },

  drawRectangle(bench, random) {
    const calls = [
      ...[
        [3, 2, 7, 4],
        [10, 5, 70, 8],
        [16, 0, 31, 1],
        [15, 1, 16, 2],
        [9, 9, 9, 9],
        [0, 0, 47, 2],
      ],
      ...[
        [0, BOTTOM - 1, RIGHT, BOTTOM],
        [RIGHT - 1, 0, RIGHT, BOTTOM],
        [5, 7, 5, 20],
      ],
      ...random.several(40, 40, () => {
        const [x, y] = somewhere(random, 50)
        return [x, y, x + random.between(0, 50), y + random.between(0, 3)]
      }),
    ]
    drawAll(bench, 'Screen.drawRectangle', calls, rectangle)
  },

  drawCircle(bench, random) {
    const calls = [
      ...[
        [20, 20, 3],
        [100, 60, 10],
        [40, 40, 1],
        [5, 5, 5],
        [RIGHT - 8, BOTTOM - 8, 8],
      ],
      ...random.several(5, 5, () => [...somewhere(random, 20), random.between(2, 20)]),
      [255, 127, 127],
    ]
    drawAll(bench, 'Screen.drawCircle', calls, circle)
  },
}
