import { computed, effect, type ReadonlySignal, signal } from '@preact/signals'
import { SETTINGS_KEY } from '../keeping/version-1.ts'

interface Settings {
  /** Unset follows the system. */
  theme?: 'light' | 'dark'
  liveSwap?: boolean
  checkMemory?: boolean
  usesOwnChips?: boolean
  hidesAssembly?: boolean
  /** For the programs that have no choice of their own. */
  letters?: 'upper' | 'typed'
  lastProgram?: string
  /** The rows of the latest drawing in the sprite editor. */
  sprite?: string[]
  /** Where the user has dragged the panes' edges, as percentages. */
  machineWidth?: number
  assemblyWidth?: number
  resultsHeight?: number
}

function read(): Settings | undefined {
  try {
    return { ...JSON.parse(localStorage.getItem(SETTINGS_KEY) ?? '{}') }
  } catch {
    return undefined
  }
}

const settings = signal<Settings>(read() ?? {})

export function setting<Name extends keyof Settings>(name: Name): ReadonlySignal<Settings[Name]> {
  return computed(() => settings.value[name])
}

export function changeSettings(change: Settings): void {
  settings.value = { ...settings.peek(), ...change }
  try {
    localStorage.setItem(SETTINGS_KEY, JSON.stringify({ ...read(), ...change }))
  } catch {
    // Without storage a setting lasts as long as the page, which is no loss worth a message.
  }
}

const systemPrefersDark = signal(false)
const chosenTheme = setting('theme')
export const theme = computed(
  () => chosenTheme.value ?? (systemPrefersDark.value ? 'dark' : 'light'),
)

export function followSettings(): void {
  const query = matchMedia('(prefers-color-scheme: dark)')
  systemPrefersDark.value = query.matches
  query.addEventListener('change', () => {
    systemPrefersDark.value = query.matches
  })
  effect(() => {
    document.documentElement.dataset.theme = theme.value
  })
}

export const hidesAssembly = setting('hidesAssembly')
export const checkMemory = setting('checkMemory')
