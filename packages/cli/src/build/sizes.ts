import { grouped, type Program, printable, type Size, wordsByFunction } from '@nandpack/core'
import { colors } from '../terminal.ts'

const BAR_WIDTH = 20

/** The optimizer makes hundreds of small routines, and none is the user's to cut. */
function withRoutinesSummed(program: Program): Size[] {
  const own = program.functions.filter(({ kind }) => kind !== 'routine')
  const sizes = wordsByFunction({ ...program, functions: own })
  const words = sizes.reduce((rest, size) => rest - size.words, program.rom.length)
  return [...sizes, { name: '(bootstrap and shared code)', words }].sort(
    (a, b) => b.words - a.words,
  )
}

export function formatSizes(program: Program): string {
  const sizes = withRoutinesSummed(program)
  const rows = sizes.map(({ name, words }) => {
    const share = `${((100 * words) / program.rom.length).toFixed(1)}%`
    const bar = '█'.repeat(Math.round((BAR_WIDTH * words) / sizes[0].words)).padEnd(BAR_WIDTH)
    return `${grouped(words).padStart(9)} ${share.padStart(6)}  ${colors.cyan(bar)}  ${printable(name)}`
  })
  return [
    colors.dim(`${'Words'.padStart(9)}  Share  ${''.padEnd(BAR_WIDTH)}  Function`),
    ...rows,
  ].join('\n')
}
