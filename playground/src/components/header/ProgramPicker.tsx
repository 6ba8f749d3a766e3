import type { JSX } from 'preact'
import {
  exampleIds,
  nameOf,
  originOf,
  pathOf,
  programId,
  servedIds,
} from '../../catalog/catalog.ts'
import { isEditedLink, renameProgram } from '../../state/programs.ts'
import { naming } from '../../state/selection.ts'
import { idsInBrowser } from '../../state/workspace.ts'
import { EntryField } from '../EntryField.tsx'

function suffixInBrowser(id: string): string {
  if (originOf(id) === 'link') return isEditedLink(id) ? ' (from a link, edited)' : ' (from a link)'
  return originOf(id) === 'local' ? '' : ' (edits only)'
}

export function ProgramPicker(): JSX.Element {
  const groups: [title: string, ids: string[], suffixOf?: (id: string) => string][] = [
    ['Your folders', servedIds.value ?? []],
    ['In this browser', idsInBrowser.value, suffixInBrowser],
    ['Examples', exampleIds.value],
  ]
  const id = programId.value ?? ''
  if (naming.value === 'program') {
    return (
      <EntryField
        label="New name of the program"
        initial={nameOf(id)}
        onEnter={renameProgram}
        onDone={() => {
          naming.value = undefined
        }}
      />
    )
  }
  return (
    <select
      class="program-picker"
      aria-label="Program"
      value={id}
      onChange={({ currentTarget }) => {
        programId.value = currentTarget.value
      }}
    >
      {!groups.some(([, ids]) => ids.includes(id)) && <option value={id}>{pathOf(id)}</option>}
      {groups
        .filter(([, ids]) => ids.length > 0)
        .map(([title, ids, suffixOf]) => (
          <optgroup key={title} label={title}>
            {ids.map((id) => (
              <option key={id} value={id}>
                {pathOf(id) + (suffixOf?.(id) ?? '')}
              </option>
            ))}
          </optgroup>
        ))}
    </select>
  )
}
