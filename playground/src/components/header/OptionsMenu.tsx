import { OPTION_VALUES } from '@nandpack/core'
import type { JSX } from 'preact'
import { chooseOption, letters, options } from '../../state/options.ts'
import { changeSettings } from '../../state/settings.ts'
import { folder } from '../../state/workspace.ts'
import { Menu } from '../Menu.tsx'
import { Select } from '../Select.tsx'

const asChoices = <Value extends string>(values: readonly Value[]): [Value, string][] =>
  values.map((value) => [value, value])

export function OptionsMenu(): JSX.Element {
  const { bootstrap = 'auto', os, prefer } = options.value
  const osChoices = new Set(['bundled', 'none', folder.value?.options.os ?? 'bundled'])
  return (
    <Menu label="Options">
      <div class="form columns">
        <span>Bootstrap</span>
        <Select
          label="Bootstrap"
          value={bootstrap}
          choices={asChoices(OPTION_VALUES.bootstrap)}
          onChange={(value) => chooseOption('bootstrap', value)}
        />
        <span>OS classes</span>
        <Select<string | undefined>
          label="OS classes"
          value={os}
          choices={[[undefined, 'auto'], ...asChoices([...osChoices])]}
          onChange={(value) => chooseOption('os', value)}
        />
        <span>Prefer</span>
        <Select<typeof prefer>
          label="Prefer, where X.jack and X.vm differ"
          value={prefer}
          choices={[[undefined, 'neither'], ...asChoices(OPTION_VALUES.prefer)]}
          onChange={(value) => chooseOption('prefer', value)}
        />
        <span>Letter keys</span>
        <Select<'upper' | 'typed'>
          label="Letter keys"
          value={letters.value}
          choices={[
            ['upper', 'as capitals'],
            ['typed', 'as typed'],
          ]}
          onChange={(value) => {
            chooseOption('letters', value)
            changeSettings({ letters: value })
          }}
        />
      </div>
    </Menu>
  )
}
