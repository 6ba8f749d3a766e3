import { computed } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'
import type { Choice, Choices, Kept } from '../keeping/records.ts'
import { keep, records } from './kept.ts'

export const choiceRecordsOf = (id: string | undefined, all: Kept[]): Kept<Choice>[] =>
  all.filter((record): record is Kept<Choice> => record.kind === 'choice' && record.program === id)

/** Of two tabs' choices of one setting, the later holds. */
export function choicesOf(id: string | undefined, all: Kept[]): Choices {
  const oldestFirst = choiceRecordsOf(id, all).reverse()
  return Object.fromEntries(oldestFirst.map(({ name, value }) => [name, value]))
}

export const choices = computed(() => choicesOf(programId.value, records.value))

/** With no `value`, the program goes back to the setting that it came with. */
export function setChoice<Name extends keyof Choices>(
  program: string,
  name: Name,
  ...value: [Choices[Name]?]
): void {
  const replaced = choiceRecordsOf(program, records.peek()).filter((old) => old.name === name)
  keep(
    value.map((value) => ({ kind: 'choice', program, name, value })),
    replaced,
  )
}
