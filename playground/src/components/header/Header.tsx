import type { JSX } from 'preact'
import logo from '../../logo.svg'
import { showsChips } from '../../state/chips.ts'
import { changeSettings, theme } from '../../state/settings.ts'
import { IconButton } from '../Icon.tsx'
import { DownloadMenu, OpenMenu } from './FileMenus.tsx'
import { ModeSwitch } from './ModeSwitch.tsx'
import { OptionsMenu } from './OptionsMenu.tsx'
import { ProgramPicker } from './ProgramPicker.tsx'
import { ShareMenu } from './ShareMenu.tsx'

export function Header(): JSX.Element {
  const other = theme.value === 'dark' ? 'light' : 'dark'
  return (
    <header class="masthead">
      <h1>
        <img src={logo} alt="" width="22" height="22" />
        nandpack
      </h1>
      <ProgramPicker />
      {!showsChips.value && <ModeSwitch />}
      <nav aria-label="Actions">
        <OpenMenu />
        <DownloadMenu />
        <ShareMenu />
        <OptionsMenu />
        <IconButton
          icon="theme"
          label={`Use the ${other} theme`}
          onClick={() => changeSettings({ theme: other })}
        />
      </nav>
    </header>
  )
}
