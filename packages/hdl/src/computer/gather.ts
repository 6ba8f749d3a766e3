/** Chooses, from a whole course tree, the files that a user's computer is made of. */
import {
  byCodePoint,
  CompileError,
  diagnoseFile,
  Reporter,
  type SourceFile,
  sourceFile,
  stemOf,
} from '@nandpack/core'
import { chipOf, isChipFile } from '../compile-chip.ts'
import type { Chip } from '../design/design.ts'
import { BUILT_INS } from '../netlist/built-ins.ts'
import { parseChip } from '../parse/parse.ts'
import { missingChips } from '../problems.ts'

const BUILT_IN = /^(Nand|DFF|RAM(64|512|4K|16K)|Screen|Keyboard|ROM32K)$/
/** The course gives these two no file to write: they are `Register` under other names. */
const REGISTERS = ['ARegister', 'DRegister']
/** What only the web IDE has built in, so that no tree holds a file for it. */
const HELPERS = ['Nand16', 'Xor16', 'ALUNoStat']
const SPARE = /(?<![a-z])(old|copy|backup|bak|tmp|temp|demo|unused|archive|orig(inal)?)(?![a-z])/i

const PROJECTS: [project: number, chips: RegExp][] = [
  [5, /^(Computer|CPU|Memory)$/],
  [3, /^(Bit|Register|PC|RAM8)$/],
  [2, /^(HalfAdder|FullAdder|Add16|Inc16|ALU)$/],
  [1, /./],
]

export interface GatheredComputer {
  chip: Chip
  /** The files that were used, each with the other files of its name that were passed over. */
  used: { file: string; passedOver: string[] }[]
}

/**
 * `files` are named by their paths in the tree, with `/`. The choice never depends on whether a
 * chip works, since a faulty one must show. Throws a `CompileError`.
 */
export function gatherComputer(files: Record<string, string>): GatheredComputer {
  const byName = new Map<string, string[]>()
  for (const path of Object.keys(files).filter(isChipFile).sort(byCodePoint)) {
    const name = stemOf(path).toLowerCase()
    byName.set(name, [...(byName.get(name) ?? []), path])
  }
  const chosen = new Map<string, SourceFile | undefined>()
  const missing = new Set<string>()
  const used: GatheredComputer['used'] = []

  function choose(name: string, user: string): SourceFile | undefined {
    if (chosen.has(name)) return chosen.get(name)
    const candidates = (byName.get(name.toLowerCase()) ?? [])
      .map((path) => sourceFile(path, files[path]))
      .flatMap((source) => rank(source, name, user) ?? [])
      .sort((a, b) => a.demerits - b.demerits)
    const [best, ...others] = candidates.map(({ source }) => source)
    chosen.set(name, best)
    if (best) used.push({ file: best.name, passedOver: others.map((other) => other.name) })
    return best
  }

  function find(name: string, user: SourceFile): SourceFile | undefined {
    if (BUILT_IN.test(name)) return undefined
    const own = choose(name, user.name)
    if (own || !BUILT_INS.has(name) || HELPERS.includes(name)) return own
    if (REGISTERS.includes(name)) return find('Register', user)
    // The built-in chip stands in for now, so that one error can name all that are missing.
    missing.add(name)
  }

  const computer = choose('Computer', '')
  if (!computer) throw new CompileError([diagnoseFile(missingChips(['Computer']), 'Computer.hdl')])
  const names = [...byName.values()].map(([path]) => stemOf(path))
  const chip = chipOf(computer, { find, names, needsEveryFile: true })
  if (missing.size > 0)
    throw new CompileError([diagnoseFile(missingChips([...missing].sort()), computer.name)])
  return { chip, used: used.sort((a, b) => byCodePoint(a.file, b.file)) }
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1)

/** The fewer its demerits, the likelier it is the one meant. A `BUILTIN` file never is. */
function rank(
  source: SourceFile,
  name: string,
  user: string,
): { source: SourceFile; demerits: number } | undefined {
  const { builtIn, parts } = parseChip(source.text, new Reporter(source))
  if (builtIn) return undefined
  const folder = folderOf(source.name)
  const project = BUILT_INS.has(name)
    ? PROJECTS.find(([, chips]) => chips.test(name))?.[0]
    : undefined
  const numbers = Array.from(folder.matchAll(/\d+/g), Number)
  const mostSeriousFirst = [
    parts.length === 0,
    SPARE.test(folder),
    project !== undefined && !numbers.includes(project),
    folder !== folderOf(user),
    !user.startsWith(folderOf(folder.slice(0, -1))),
  ]
  const flaws = mostSeriousFirst.reduce((sum, isFlawed) => sum * 2 + Number(isFlawed), 0)
  return { source, demerits: flaws * 1000 + folder.split('/').length }
}
