import { lstatSync, realpathSync, type Stats, statSync } from 'node:fs'

/** Undefined for a path that is missing or cannot be reached. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** Unlike `existsSync`, it counts a symbolic link that leads nowhere. */
export function isListed(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined
  } catch {
    return false
  }
}

export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true

/** The real path, as Vite knows it. Throws if the path leads nowhere. */
export function followLinks(path: string): string {
  const real = realpathSync.native(path)
  // Windows turns a mapped drive, `Z:\`, into its `\\server\share`. Node's own walk keeps the letter.
  return real.startsWith('\\\\') ? realpathSync(path) : real
}

/** A path that leads nowhere stands for itself: a folder may go at any moment. */
export function realPathOf(path: string): string {
  try {
    return followLinks(path)
  } catch {
    return path
  }
}
