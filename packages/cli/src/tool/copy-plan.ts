/** Which of the user's files a scratch copy gets. */
import { type Dirent, existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { statOf } from '@nandpack/builder'
import { isWithin } from '../programs.ts'
import { entriesOf, pathsNamedIn } from './tool-folders.ts'

/**
 * Most tools need only what lies `near`, which is quick to copy. One that fails gets the `whole` of
 * its folders, and one that misses a file also gets what lies `around` them.
 */
export const REACHES = ['near', 'whole', 'around'] as const
export type Reach = (typeof REACHES)[number]

const AT_FIRST = { entries: 300, bytes: 8 * 2 ** 20 }
const AT_MOST = { entries: 5000, bytes: 128 * 2 ** 20 }

/** A tool may import from `../lib`. */
const LEVELS_ABOVE = 3
/** From a folder above, these bear on how a tool runs, so even the first copy has them. */
const SETTINGS =
  /^(node_modules|package\.json|tsconfig.*\.json|Cargo\.toml|go\.mod|\..+-versions?)$/

export interface Place {
  command: string
  /** The absolute path from which the command's relative paths start. */
  folder: string
  /** Nothing outside this folder is taken, whatever link leads there. */
  boundary?: string
}

export interface CopyPlan {
  reach: Reach
  /** The highest of the user's folders that has a stand-in. */
  top: string
  folders: Set<string>
  files: Set<string>
  /** Folders of installed packages and build caches. They are large, and hold nobody's work. */
  linked: Set<string>
  /** Whether it has all that is in the working folder and the folders that the command names. */
  isWhole: boolean
}

const isInstalled = (folder: string): boolean =>
  basename(folder) === 'node_modules' ||
  ['pyvenv.cfg', 'CACHEDIR.TAG'].some((marker) => existsSync(join(folder, marker)))

/** The folder and those above it, as far as `top`. */
function upTo(top: string, folder: string): string[] {
  const isLast = folder === top || folder === dirname(folder)
  return isLast ? [folder] : [folder, ...upTo(top, dirname(folder))]
}

/** A tool seldom needs what lies outside its repository, unless its command names it. */
function topOf(roots: string[], folder: string): string {
  const above = upTo(join(folder, ...Array(LEVELS_ABOVE).fill('..')), folder)
  let top = above.find((one) => existsSync(join(one, '.git'))) ?? above[above.length - 1]
  while (!roots.every((root) => isWithin(top, root)) && top !== dirname(top)) top = dirname(top)
  return top
}

/** Nearest first: the folders that the command names, the working folder, and then those above. */
export function planCopy({ command, folder, boundary }: Place, reach: Reach): CopyPlan {
  const realBoundary = boundary && realpathSync(boundary)
  const isAllowed = (path: string): boolean =>
    !realBoundary || isWithin(realBoundary, realpathSync(path))
  const named = pathsNamedIn(command, folder).filter(
    ({ path, isRelative }) => isRelative && isAllowed(path),
  )
  const roots = [...named.map((one) => one.folder), folder]
  const top = boundary ?? topOf(roots, folder)
  const chains = roots.map((root) => upTo(top, root))
  const holdsWork = new Set(upTo(top, folder))
  const linked = new Set(chains.flat().filter((one) => !holdsWork.has(one) && isInstalled(one)))
  const isCopied = (path: string): boolean => ![...linked].some((one) => isWithin(one, path))
  const folders = new Set(chains.flat().filter(isCopied))
  const files = new Set(
    named.flatMap((one) => (one.path !== one.folder && isCopied(one.path) ? one.path : [])),
  )
  const left = { ...(reach === 'near' ? AT_FIRST : AT_MOST) }
  let isWhole = true

  /** Takes the wanted entries of a folder that fit. Returns its subfolders. */
  const take = (parent: string, isWanted: (entry: Dirent) => boolean): string[] => {
    const below: string[] = []
    for (const entry of entriesOf(parent)) {
      const path = join(parent, entry.name)
      if (entry.name === '.git' || [folders, files, linked].some((set) => set.has(path))) continue
      const stats = isWanted(entry) && left.entries-- > 0 ? statOf(path) : undefined
      if (stats && entry.isSymbolicLink() && (!isAllowed(path) || leadsBack(path))) continue
      if (stats?.isFile() && stats.size <= left.bytes) {
        files.add(path)
        left.bytes -= stats.size
      } else if (!stats?.isDirectory()) isWhole = false
      else if (isInstalled(path)) linked.add(path)
      else {
        folders.add(path)
        below.push(path)
      }
    }
    return below
  }
  const takeTrees = (starts: string[], isWanted: (entry: Dirent) => boolean): void => {
    const waiting = [...new Set(starts)].filter(isCopied)
    for (const parent of waiting) waiting.push(...take(parent, isWanted))
  }

  const above = [...folders].filter((one) => !roots.includes(one))
  for (const one of above) take(one, ({ name }) => SETTINGS.test(name))
  isWhole = true
  takeTrees(roots, (entry) => reach !== 'near' || !isHidden(entry) || entry.isFile())
  if (reach === 'around') for (const one of above) takeTrees([one], (entry) => !isHidden(entry))
  return { reach, top, folders, files, linked, isWhole }
}

const isHidden = ({ name }: Dirent): boolean => name.startsWith('.') && name !== '.venv'

/** Whether a link leads to a folder that it is in, and so has no end. */
const leadsBack = (link: string): boolean =>
  isWithin(realpathSync(link), realpathSync(dirname(link)))
