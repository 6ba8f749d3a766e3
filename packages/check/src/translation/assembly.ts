import { assemble, labelsOf } from '@nandpack/assembler'
import {
  ARG,
  FRAME_SIZE,
  originAt,
  type Program,
  RAM_SIZE,
  SP,
  STACK_BASE,
  sourceFile,
} from '@nandpack/core'
import { execute } from './cause/executed.ts'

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
  /** Whether the first thing that it does to SP is to give it a value of its own. */
  setsSp: boolean
}

export function readAssembly(text: string, name: string): Assembly {
  const program = assemble(text, { name })
  const source = sourceFile(name, text)
  const lines = source.text.split('\n')
  const repeated = new Map<string, number[]>()
  if (program.warnings.some(({ code }) => code === 'asm-repeated-label')) {
    for (const { name, line } of labelsOf(source)) {
      if (!repeated.get(name)?.push(line)) repeated.set(name, [line])
    }
    for (const [name, where] of repeated) if (where.length === 1) repeated.delete(name)
  }
  const variables = new Map(program.dataSymbols.map((symbol) => [symbol, program.symbols[symbol]]))
  const labels = new Map(Object.entries(program.symbols).filter(([key]) => !variables.has(key)))
  return { program, labels, variables, repeated, lines, setsSp: setsSp(program) }
}

const LONGEST_PREAMBLE = 200

function setsSp(program: Program): boolean {
  const elsewhere = 1000
  const ram = new Int32Array(RAM_SIZE).fill(elsewhere, SP, ARG + 1)
  const state = { ram, a: 0, d: 0, pc: 0, cycles: 0 }
  while (state.cycles < LONGEST_PREAMBLE) {
    const executed = execute(state, program)
    if (!executed) break
    if (executed.cell === SP) return ram[SP] >= STACK_BASE && ram[SP] <= STACK_BASE + FRAME_SIZE
  }
  return false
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
