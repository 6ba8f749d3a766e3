import { assemble, keepLastLabels } from '@nandpack/assembler'
import { originAt, type Program, sourceFile } from '@nandpack/core'

/** Someone's translation, assembled as the course's assembler would. */
export interface Assembly {
  program: Program
  /** ROM addresses. */
  labels: Map<string, number>
  /** RAM addresses. */
  variables: Map<string, number>
  /** Labels that are defined more than once, with the line of each definition. */
  repeated: Map<string, number[]>
  lines: string[]
}

export function readAssembly(written: string, name: string): Assembly {
  const { text, lines, repeated } = keepLastLabels(sourceFile(name, written))
  const program = assemble(text, { name })
  const variables = new Map(program.dataSymbols.map((symbol) => [symbol, program.symbols[symbol]]))
  const labels = new Map(Object.entries(program.symbols).filter(([key]) => !variables.has(key)))
  return { program, labels, variables, repeated, lines }
}

/** A name without what translators vary: letter case and punctuation. */
export const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

export const lineAt = ({ program }: Assembly, address: number): number | undefined =>
  originAt(program, address)?.line

/** The symbol or number that an A-instruction loads, as it is written. */
export const symbolAt = (assembly: Assembly, address: number): string | undefined =>
  /^\s*@\s*([^\s/]+)/.exec(assembly.lines[(lineAt(assembly, address) ?? 0) - 1] ?? '')?.[1]

/** Whether the instruction at `address` loads a symbol made from this VM label. */
export const loadsLabel = (assembly: Assembly, address: number, label: string): boolean =>
  plain(symbolAt(assembly, address) ?? '').includes(plain(label))
