import type { Options } from '@nandpack/core'
import { computed } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'
import type { ProgramOptions } from '../keeping/records.ts'
import { choices, setChoice } from './choices.ts'
import { setting } from './settings.ts'
import { steady } from './steady.ts'
import { folder } from './workspace.ts'

/** Those that the program came with, from its folder or its link. */
const ownOptions = computed(
  (): ProgramOptions => ({ ...folder.value?.options, ...choices.value.linked }),
)

const allOptions = computed((): ProgramOptions => {
  const { linked, points, ...chosen } = choices.value
  return { ...ownOptions.value, ...chosen }
})

/** Those of the compiler. */
export const options = steady(
  (): Options => {
    const { letters, ...others } = allOptions.value
    return others
  },
  (all) => Object.entries(all).flat(),
)

const usualLetters = setting('letters')
export const letters = computed(() => allOptions.value.letters ?? usualLetters.value ?? 'upper')

const differs = (name: string): boolean =>
  Reflect.get(allOptions.value, name) !== Reflect.get(ownOptions.value, name)

export const hasOwnOptions = computed(() => !Object.keys(options.value).some(differs))

/** The classes of `--os DIR`, while that is the OS that is chosen. */
export const osFiles = computed(() => (differs('os') ? undefined : folder.value?.osFiles))

export function chooseOption<Name extends keyof ProgramOptions>(
  name: Name,
  value: ProgramOptions[Name],
): void {
  const id = programId.value ?? ''
  if (value === ownOptions.value[name]) setChoice(id, name)
  else setChoice<keyof ProgramOptions>(id, name, value)
}
