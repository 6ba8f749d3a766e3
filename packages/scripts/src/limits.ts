/** Instructions, or VM steps, in one script. */
export const MAX_SCRIPT_CYCLES = 1_000_000_000
/** Clock cycles in one script for a chip. */
export const MAX_CHIP_CYCLES = 10_000_000
/** Moments in the waveform of a chip's script. */
export const MAX_WAVEFORM_LENGTH = 4096
/** Commands that one script executes. A block of nothing but steps counts as one. */
export const MAX_SCRIPT_COMMANDS = 10_000_000
/** Characters of output and echoes from one script. */
export const MAX_SCRIPT_OUTPUT = 16 * 1024 * 1024
/** Each of the three numbers in a column's format. */
export const MAX_COLUMN_WIDTH = 1000
