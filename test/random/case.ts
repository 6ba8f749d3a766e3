import { Random } from '@nandpack/check'
import {
  ARG,
  HEAP_BASE,
  LCL,
  type Options,
  RAM_SIZE,
  SP,
  STACK_BASE,
  TEMP,
  THAT,
  THIS,
} from '@nandpack/core'

/** A program to be compiled in each mode. */
export interface Case {
  files: Record<string, string>
  options: Options
  /** Whether its pointers into `SPARE_STACK` all start from constants, as every mode allows. */
  namesSpareStack?: boolean
  /** A ROM for `speed` to fit, from 0 for the words of `size` to 1 for those it would like. */
  room?: number
}

/** The heap cells that generated pointers share, few enough that they often alias. */
export const SHARED = HEAP_BASE
/** Heap cells that generated programs only read: values that no compiler can know. */
export const INPUTS = 2200
export const INPUT_COUNT = 400

/**
 * RAM before any generated program starts. The pointers suit a program with no bootstrap. The
 * stack is dirty, so a local that is not cleared shows.
 */
export const INITIAL_RAM = new Int16Array(RAM_SIZE)
const random = new Random(1)
for (let address = STACK_BASE; address < INPUTS + INPUT_COUNT; address++) {
  INITIAL_RAM[address] = address < HEAP_BASE ? 1000 + address : random.value()
}
for (let address = TEMP; address < 16; address++) INITIAL_RAM[address] = 70 + address
INITIAL_RAM[SP] = 261
INITIAL_RAM[LCL] = 261
INITIAL_RAM[ARG] = 256
INITIAL_RAM[THIS] = SHARED + 3
INITIAL_RAM[THAT] = SHARED + 6

const KEYS = [65, 0, 130, 132, 7, 32, 128, 49, 1, 0, 91]

/** What the keyboard gives at its nth read, so that a read lost, repeated or moved changes the run. */
export const keyAt = (read: number): number => KEYS[read % KEYS.length]
