import { isError } from '@nandpack/core'
import type { JSX } from 'preact'
import { verdicts } from '../../state/analysis.ts'
import { showsChips } from '../../state/chips.ts'
import { problems } from '../../state/problems.ts'
import { type ResultsTab, resultsTab } from '../../state/selection.ts'
import { Tabs } from '../Tabs.tsx'
import { Check } from './Check.tsx'
import { Problems } from './Problems.tsx'
import { ProfileChart } from './ProfileChart.tsx'
import { RomChart } from './RomChart.tsx'
import { Scripts } from './Scripts.tsx'

const PANELS: Record<ResultsTab, () => JSX.Element | null> = {
  Scripts,
  Problems,
  Profile: ProfileChart,
  ROM: RomChart,
  Check,
}

const CHIP_TABS: ResultsTab[] = ['Scripts', 'Problems']

function badgeOf(tab: ResultsTab): JSX.Element | undefined {
  const found = problems.value
  if (tab === 'Problems' && found.length > 0) {
    return (
      <span class={`count ${found.some(isError) ? 'is-bad' : 'is-doubtful'}`}>{found.length}</span>
    )
  }
  const judged = verdicts.value?.filter(({ status }) => status !== 'skipped') ?? []
  if (tab !== 'Scripts' || judged.length === 0) return undefined
  const passed = judged.filter((verdict) => verdict.passed).length
  return (
    <span class={`count ${passed === judged.length ? 'is-good' : 'is-bad'}`}>
      {passed}/{judged.length}
    </span>
  )
}

export function ResultsPane(): JSX.Element {
  const names = showsChips.value ? CHIP_TABS : (Object.keys(PANELS) as ResultsTab[])
  const chosen = names.find((name) => name === resultsTab.value)
  // A program with no scripts has no verdicts to open on.
  const tab = chosen ?? (verdicts.value?.length === 0 && !showsChips.value ? 'ROM' : 'Scripts')
  const Panel = PANELS[tab]
  return (
    <section class="pane results-pane" aria-label="Results">
      <header>
        <Tabs
          label="Results"
          names={names}
          selected={tab}
          badgeOf={badgeOf}
          onSelect={(next) => {
            resultsTab.value = next
          }}
        />
      </header>
      <div class="panel" role="tabpanel" aria-label={tab}>
        <Panel />
      </div>
    </section>
  )
}
