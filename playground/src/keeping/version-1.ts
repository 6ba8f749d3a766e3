// Release 0.1.0 kept drafts and options in localStorage. They move to the database at start-up.
import { checksum } from '@nandpack/core'
import { formatRecord, type Kept, parseRecord } from './records.ts'

const DRAFT_PREFIX = 'nandpack.draft.'
export const SETTINGS_KEY = 'nandpack.settings.1'

export interface Migration {
  records: Kept[]
  /** What a newer version wrote, and what is damaged. It stays where it is. */
  unreadable: string[]
  /** Removes the old entries. Call it once the records are stored. */
  finish(): void
}

function objectIn(json: string | null): Record<string, unknown> {
  try {
    return { ...JSON.parse(json ?? '{}') }
  } catch {
    return {}
  }
}

/** The keys come from the content, so that two tabs that migrate at once make one record. */
function draftOf(key: string, stored: string): Kept | undefined {
  const { version, program, file, text, base, savedAt } = objectIn(stored)
  if (version !== 1 || text === null) return undefined
  const draft = { kind: 'draft', program, file, text, base: base ?? null, savedAt }
  return parseRecord(formatRecord({ ...draft, key: `${key}.${checksum(stored)}` } as Kept))
}

function choicesOf(options: unknown): Kept[] {
  return Object.entries(Object(options)).flatMap(([program, chosen]) =>
    Object.entries(Object(chosen)).map(([name, value]) => {
      const key = JSON.stringify([SETTINGS_KEY, program, name, value])
      return { kind: 'choice', key, program, name, value, savedAt: 0 } as Kept
    }),
  )
}

export function readVersion1(storage: Storage): Migration {
  const drafts = Object.entries<string>(storage)
    .filter(([key]) => key.startsWith(DRAFT_PREFIX))
    .map(([key, stored]) => ({ key, stored, record: draftOf(key, stored) }))
  const readSettings = (): Record<string, unknown> => objectIn(storage.getItem(SETTINGS_KEY))
  return {
    records: [
      ...drafts.flatMap(({ record }) => record ?? []),
      ...choicesOf(readSettings().options),
    ],
    unreadable: drafts.flatMap(({ stored, record }) => (record ? [] : stored)),
    finish() {
      for (const { key, stored, record } of drafts) {
        // A tab of the old release may have written again since.
        if (record && storage.getItem(key) === stored) storage.removeItem(key)
      }
      const { options, ...others } = readSettings()
      if (options) storage.setItem(SETTINGS_KEY, JSON.stringify(others))
    },
  }
}
