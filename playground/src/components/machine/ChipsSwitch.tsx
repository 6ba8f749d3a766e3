import type { JSX } from 'preact'
import { pathOf } from '../../catalog/catalog.ts'
import { computerTree, usesOwnChips } from '../../state/own-chips.ts'
import { changeSettings } from '../../state/settings.ts'

/** It is there once a tree with a Computer.hdl is open. */
export function ChipsSwitch(): JSX.Element | null {
  const tree = computerTree.value
  if (tree === undefined) return null
  return (
    <label class="check" title={`Restart on the computer built from the chips in ${pathOf(tree)}`}>
      <input
        type="checkbox"
        checked={usesOwnChips.value === true}
        onChange={({ currentTarget }) => changeSettings({ usesOwnChips: currentTarget.checked })}
      />
      My chips
    </label>
  )
}
