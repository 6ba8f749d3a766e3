import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { CompileError, isChipFile } from '@nandpack/core'
import { isFolder } from './paths.ts'
import { readFolder } from './read-folder.ts'

/** The course splits project 3 in two. */
const HALVES = ['a', 'b']
const NUMBERED = /^(\D*)0?([1-5])(?!\d)/

/** The folders beside a project's that are named as it is, with a lower number: `01` for `02`. */
function earlierFolders(folder: string): string[] {
  const project = HALVES.includes(basename(folder)) ? dirname(folder) : folder
  const [, prefix, number] = NUMBERED.exec(basename(project)) ?? []
  if (number === undefined) return []
  const projects = readdirSync(dirname(project)).flatMap((name) => {
    const [, otherPrefix, other] = NUMBERED.exec(name) ?? []
    return otherPrefix === prefix && other < number ? join(dirname(project), name) : []
  })
  const all = projects.flatMap((path) => [path, ...HALVES.map((half) => join(path, half))])
  return [...all, ...(basename(folder) === 'b' ? [join(project, 'a')] : [])].filter(isFolder)
}

/** The chips of the projects before this folder's. None, where two folders differ over one. */
export function readEarlierChips(folder: string): Record<string, string> {
  const chips: Record<string, string> = {}
  try {
    for (const earlier of earlierFolders(folder)) {
      for (const [name, text] of Object.entries(readFolder(earlier, isChipFile, () => {}))) {
        if ((chips[name] ?? text) !== text) return {}
        chips[name] = text
      }
    }
  } catch (error) {
    if (error instanceof CompileError || (error as NodeJS.ErrnoException).code) return {}
    throw error
  }
  return chips
}
