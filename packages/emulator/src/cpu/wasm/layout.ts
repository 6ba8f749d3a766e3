import { RAM_SIZE, ROM_SIZE } from '@nandpack/core'
import { TAG_COUNT } from '../checks.ts'

/** Byte addresses in a module's memory. RAM comes first, in cells of four bytes. */
export const REGISTERS = RAM_SIZE * 4
/** For each value of A, the number of the region that a jump leads to, or 0. Two bytes each. */
export const DISPATCH = REGISTERS + 32
/** From each cell up to the next watched one. Laid out like RAM, so the same pointers serve. */
export const WATCH_DISTANCES = DISPATCH + ROM_SIZE * 2
/** An inspector's tags. Two bytes each. */
export const TAGS = WATCH_DISTANCES + RAM_SIZE * 4
/** The profiler's log: pairs of an arrival and the fuel that was left at it. */
export const ARRIVALS = TAGS + TAG_COUNT * 2
export const MAX_ARRIVALS = 1 << 16
/** For each region, the fuel that it needs. A debugger closes a region by asking for too much. */
export const GATES = ARRIVALS + MAX_ARRIVALS * 8
export const MAX_REGIONS = 1 << 13
/** For each exit, how often it was taken while profiling. Eight bytes each. */
export const EXIT_COUNTS = GATES + MAX_REGIONS * 4

/** Indexes of the cells at `REGISTERS`, through which the host and the code talk. */
export const Register = {
  a: 0,
  d: 1,
  /** On return: a ROM address, or the complement of the A of a jump that found no region. */
  pc: 2,
  /** On return: the head of the region whose guard failed, if one did. */
  failedHead: 3,
  place: 4,
  /** On return: the bytes of the log that are filled. */
  logged: 5,
  /** From one part to `run`: the region to go on with, or 0. */
  next: 6,
} as const

/** The locals of each function. The first two are its parameters. */
export const Local = {
  region: 0,
  /** The cycles that are left to run. */
  fuel: 1,
  a: 2,
  d: 3,
  pc: 4,
  place: 5,
  logged: 6,
  firstFree: 7,
} as const
