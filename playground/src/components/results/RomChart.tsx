import { type FunctionInfo, grouped, ROM_SIZE, wordsByFunction } from '@nandpack/core'
import type { JSX } from 'preact'
import { loaded } from '../../state/build.ts'
import { percent } from '../numbers.ts'
import { BarChart } from './BarChart.tsx'

/** The bootstrap, and the code for calls and returns that functions share. */
const SHARED = 'Shared routines'

export function RomChart(): JSX.Element {
  const program = loaded.value?.program
  if (!program) return <p class="empty">There is no program in the machine.</p>
  const { length } = program.rom
  const isRoutine = ({ kind }: FunctionInfo): boolean => kind === 'routine'
  const added = program.functions
    .filter(isRoutine)
    .reduce((sum, { address, end }) => sum + end - address, 0)
  const own = wordsByFunction({
    ...program,
    functions: program.functions.filter((info) => !isRoutine(info)),
  })
  const sizes = [...own, ...(added > 0 ? [{ name: SHARED, words: added }] : [])].sort(
    (a, b) => b.words - a.words,
  )
  const bars = sizes.map(({ name, words }) => ({
    name,
    isPlain: name === SHARED,
    length: words / sizes[0].words,
    figures: [grouped(words), percent(words, length)],
  }))
  return (
    <>
      <p class="summary">
        <span class={program.fits ? '' : 'is-bad'}>
          {grouped(length)} of {grouped(ROM_SIZE)} words
          {program.fits ? '' : ': it runs here, but not on the real machine'}
        </span>
        <span class="bar gauge">
          <i
            class={program.fits ? '' : 'is-bad'}
            style={{ width: percent(Math.min(length, ROM_SIZE), ROM_SIZE) }}
          />
        </span>
      </p>
      {bars.length > 0 && (
        <BarChart label="Words by function" columns={['Words', 'Share']} bars={bars} />
      )}
    </>
  )
}
