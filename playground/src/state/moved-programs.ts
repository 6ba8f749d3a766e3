// Under `nandpack play`, a folder with one assembly file is one program, `mult`. With a second, each
// file is a program: `mult/Mult.asm` and `mult/Mult_old.asm`. The page and its drafts go along.
import { isProgramFile } from '@nandpack/compiler'
import { extensionOf, stemOf } from '@nandpack/core'
import { effect, untracked } from '@preact/signals'
import {
  delivered,
  type Folder,
  nameOf,
  parentOf,
  programId,
  servedIds,
} from '../catalog/catalog.ts'
import { choiceRecordsOf } from './choices.ts'
import { isRestored, keep, records } from './kept.ts'

const isFileOf = (folder: string, id: string): boolean =>
  parentOf(id) === folder && isProgramFile(nameOf(id))

const areRelated = (left: string, right: string): boolean =>
  isFileOf(left, right) || isFileOf(right, left)

/** The code file that each folder had while it had only one. */
const onlyFiles = new Map<string, string>()

function noteOnlyFile(id: string, { files }: Folder): void {
  for (const kind of ['.hack', '.asm']) {
    const names = Object.keys(files).filter((name) => extensionOf(name) === kind)
    if (names.length === 1) onlyFiles.set(id, names[0])
  }
}

function successorOf(id: string, served: string[]): string | undefined {
  const related = served.filter((other) => areRelated(id, other))
  const stem = stemOf(onlyFiles.get(id) ?? nameOf(id)).toLowerCase()
  return related.find((other) => stemOf(other).toLowerCase() === stem) ?? related.at(0)
}

function adoptRecords(id: string, { files }: Folder, served: string[]): void {
  const stray = records.value.filter(
    ({ program }) => areRelated(id, program) && !served.includes(program),
  )
  const hasChoices = choiceRecordsOf(id, records.value).length > 0
  const moved = stray
    .filter((record) =>
      record.kind === 'choice' ? !hasChoices : Object.hasOwn(files, record.file),
    )
    .reverse()
  keep(
    moved.map((record) => ({ ...record, program: id })),
    moved,
  )
}

export function followMovedPrograms(): void {
  effect(() => {
    const [served, id] = [servedIds.value, programId.peek()]
    if (served && id !== undefined && !served.includes(id)) {
      programId.value = successorOf(id, served) ?? id
    }
  })
  effect(() => {
    if (!delivered.value || !isRestored.value) return
    const { id, folder } = delivered.value
    noteOnlyFile(id, folder)
    untracked(() => adoptRecords(id, folder, servedIds.value ?? []))
  })
}
