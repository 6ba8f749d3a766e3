/** Plays a game so that every build of it does the same work. */
import { checksum, KBD, type Program, SCREEN } from '@nandpack/core'
import { Cpu } from '@nandpack/emulator'

export const KEY_READS = 1000
/** For a program that neither halts nor reads the keyboard. */
const MOST_CYCLES = 1e9
const READS_BETWEEN_SCREENS = 100

const [ENTER, LEFT, UP, RIGHT, DOWN] = [128, 130, 131, 132, 133]
/** Keys that start games, answer prompts and move. None is a usual key for quitting. */
export const KEYS = [
  ' ',
  '1',
  ENTER,
  RIGHT,
  UP,
  LEFT,
  DOWN,
  'D',
  'W',
  ENTER,
  '2',
  ENTER,
  'S',
  'A',
].map((key) => (typeof key === 'string' ? key.charCodeAt(0) : key))
const READS_DOWN = 8
const READS_PER_KEY = 12

const keyAt = (read: number): number =>
  read % READS_PER_KEY < READS_DOWN ? KEYS[Math.floor(read / READS_PER_KEY) % KEYS.length] : 0

export interface Play {
  words: number
  cycles: number
  reads: number
  /** `reads` if it came to the last read; otherwise why it stopped. */
  end: string
  /** A checksum of the screen at every hundredth read and at the end. */
  screens: string
}

/** Calls of `Sys.wait` go to an empty function, and the OS stays as it is. */
export function withoutWaits(files: Record<string, string>): Record<string, string> {
  const texts = Object.entries(files).map(([name, text]) => [
    name,
    text.replace(/(?<!function\s+)\bSys\s*\.\s*wait\b/g, 'NoWait.wait'),
  ])
  return {
    ...Object.fromEntries(texts),
    'NoWait.vm': 'function NoWait.wait 0\npush constant 0\nreturn\n',
  }
}

export function play(program: Program, cpu = new Cpu(program)): Play {
  const screens: string[] = []
  const screenNow = (): Int32Array => cpu.ram.slice(SCREEN, KBD)
  let screen = screenNow()
  cpu.setWatchpoints([KBD])
  cpu.setStops(program.traps.map(({ address }) => address))
  let [reads, end] = [0, 'reads']
  while (reads < KEY_READS && end === 'reads') {
    cpu.ram[KBD] = keyAt(reads)
    const { reason } = cpu.run(MOST_CYCLES - cpu.cycles)
    // Just where the heap runs out depends on the OS, so a fault keeps the last read's screen.
    if (reason !== 'stop') screen = screenNow()
    if (reason !== 'watchpoint') end = reason === 'stop' ? 'fault' : reason
    else if (++reads % READS_BETWEEN_SCREENS === 0) screens.push(checksum(screen.join()))
  }
  screens.push(checksum(screen.join()))
  const { cycles } = cpu
  return { words: program.rom.length, cycles, reads, end, screens: checksum(screens.join()) }
}
