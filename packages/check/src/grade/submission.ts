import { quote } from '@nandpack/core'
import type { Files } from '../tool/tool.ts'

/** Why a test cannot be run on a submission. It costs that test's point, and no other. */
export class Unusable {
  readonly mistake: 'file-missing' | 'file-ambiguous' | 'file-unreadable' | 'not-own-work'
  readonly message: string

  constructor(mistake: Unusable['mistake'], message: string) {
    this.mistake = mistake
    this.message = message
  }
}

export const fold = (name: string): string => name.normalize().toLowerCase()
export const nameOf = (path: string): string => path.replace(/^.*[\\/]/s, '')
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')))

const MOST_NAMED = 4

function listed(paths: string[]): string {
  const rest = paths.length - MOST_NAMED
  return paths.slice(0, MOST_NAMED).map(quote).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}

export function ambiguity(what: string, paths: string[]): Unusable {
  return new Unusable('file-ambiguous', `It is ambiguous which is ${what}: ${listed(paths)} differ`)
}

/** How many folders, from the innermost outwards, have the same names. */
function likeness(folder: string, other: string): number {
  const [left, right] = [folder, other].map((path) => fold(path).split('/').reverse())
  const same = left.findIndex((name, index) => name === '' || name !== right[index])
  return same < 0 ? left.length : same
}

export interface Found {
  path: string
  /** Where other files of the name were passed over. */
  note?: string
}

/** One student's files, wherever in their folder they lie. */
export class Submission {
  /** From the student's folder, with `/` between names. */
  readonly paths: string[]
  readonly #readText: (path: string) => string
  readonly #texts = new Map<string, string>()
  readonly #byName = new Map<string, string[]>()

  /** `readText` may throw an `Unusable`. */
  constructor(paths: string[], readText: (path: string) => string) {
    this.paths = paths
    this.#readText = readText
    for (const path of paths) {
      const name = fold(nameOf(path))
      if (!this.#byName.get(name)?.push(path)) this.#byName.set(name, [path])
    }
  }

  read(path: string): string {
    const text = this.#texts.get(path) ?? this.#readText(path)
    this.#texts.set(path, text)
    return text
  }

  named(name: string): string[] {
    return this.#byName.get(fold(name)) ?? []
  }

  /** The wanted files directly in a folder, by name. */
  filesIn(folder: string, isWanted: (name: string) => boolean): Files {
    const paths = this.paths.filter((path) => folderOf(path) === folder && isWanted(nameOf(path)))
    return Object.fromEntries(paths.map((path) => [nameOf(path), this.read(path)]))
  }

  /**
   * The one of `paths` that is meant: that whose folders are most like `home`. Those that are equally
   * like it must have the same content.
   */
  choose(
    paths: string[],
    home: string,
    what: string,
    contentOf = (path: string): string => this.read(path),
  ): Found {
    const likenesses = paths.map((path) => likeness(folderOf(path), home))
    const most = likenesses.reduce((a, b) => Math.max(a, b))
    const best = paths.filter((_, index) => likenesses[index] === most)
    const [path] = best
    if (paths.length === 1) return { path }
    const others = paths.filter((other) => contentOf(other) !== contentOf(path))
    if (best.some((other) => others.includes(other))) throw ambiguity(what, best)
    if (others.length === 0) return { path }
    return {
      path,
      note: `${quote(path)} was taken for its folder's name, and not ${listed(others)}.`,
    }
  }
}
