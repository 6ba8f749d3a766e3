import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The path of `name` in this folder, or else in the nearest one above that has it. */
export function nearest(folder: string, name: string): string | undefined {
  const path = join(folder, name)
  if (existsSync(path)) return path
  return dirname(folder) === folder ? undefined : nearest(dirname(folder), name)
}
