/**
 * Many chips share a part, and a save changes one file. So a file is parsed once for each text, and
 * connected once for each set of parts, and what is worked out from a design is kept with it.
 */
import type { Reporter, SourceFile } from '@nandpack/core'
import { parseChip } from '../parse/parse.ts'
import type { ChipSyntax } from '../parse/syntax.ts'
import type { Design } from './design.ts'

const MOST_FILES = 300
/** A file is connected to built-in parts for its scripts, and to the user's own for counting. */
const MOST_VERSIONS = 3

export interface Connected {
  design: Design
  /** Holds its warnings. */
  reporter: Reporter
  /** The original design of each part, by the part's name. */
  parts: Map<string, Design>
}

export class KnownFile {
  readonly text: string
  readonly syntax: ChipSyntax
  readonly #versions: Connected[] = []

  constructor(text: string, syntax: ChipSyntax) {
    this.text = text
    this.syntax = syntax
  }

  connectedTo(parts: Connected['parts']): Connected | undefined {
    return this.#versions.find((version) =>
      [...parts].every(([name, part]) => version.parts.get(name) === part),
    )
  }

  remember(version: Connected): void {
    if (this.#versions.unshift(version) > MOST_VERSIONS) this.#versions.pop()
  }
}

const files = new Map<string, KnownFile>()

/** A file with a mistake is parsed each time, so that each `reporter` hears of it. */
export function parseOnce({ name, text }: SourceFile, reporter: Reporter): KnownFile {
  const known = files.get(name)
  if (known?.text === text) return known
  const file = new KnownFile(text, parseChip(text, reporter))
  if (files.size >= MOST_FILES) files.clear()
  if (reporter.diagnostics.length === 0) files.set(name, file)
  return file
}

const originals = new WeakMap<Design, Design>()

/** Designs with the same original are the same circuit, down to the last gate. */
export const originalOf = (design: Design): Design => originals.get(design) ?? design

/** The design for another chip, whose list has each part at the index given for its name. */
export function renumbered(design: Design, indexes: Map<string, number>): Design {
  const parts = design.parts.map((part) => ({ ...part, design: indexes.get(part.name) as number }))
  const copy = { ...design, parts }
  originals.set(copy, design)
  return copy
}

/** Keeps a result for as long as there is a design that it holds for. */
export class ByCircuit<Result> {
  readonly #results = new WeakMap<Design, Result>()

  obtain(design: Design, workOut: () => Result): Result {
    const original = originalOf(design)
    if (!this.#results.has(original)) this.#results.set(original, workOut())
    return this.#results.get(original) as Result
  }
}
