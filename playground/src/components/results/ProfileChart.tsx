import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { adjust, machine, view } from '../../state/machine.ts'
import { brief, percent } from '../numbers.ts'
import { BarChart } from './BarChart.tsx'

/** Counting slows the machine, so it happens only while the chart is in view. */
export function ProfileChart(): JSX.Element {
  useEffect(() => {
    void adjust(machine.setProfiling(true))
    return () => void machine.setProfiling(false)
  }, [])

  const { cycles = 0, waiting = 0, functions = [] } = view.value?.profile ?? {}
  if (cycles === 0)
    return <p class="empty">Run the program with this tab open, to see where its cycles go.</p>
  const bars = functions.map(({ name, calls, own, total }) => ({
    name,
    length: own / cycles,
    outer: (total ?? own) / cycles,
    figures: [
      percent(own, cycles),
      total === undefined ? '–' : percent(total, cycles),
      brief(calls),
    ],
  }))
  return (
    <>
      <p class="summary">
        {brief(cycles)} cycles counted{waiting > 0 && `, leaving out ${brief(waiting)} of waiting`}
      </p>
      <BarChart label="Cycles by function" columns={['Own', 'Total', 'Calls']} bars={bars} />
    </>
  )
}
