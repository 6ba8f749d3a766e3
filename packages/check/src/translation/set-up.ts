import {
  ARG,
  FRAME_SIZE,
  HEAP_BASE,
  LCL,
  MAX_LITERAL,
  RAM_SIZE,
  SP,
  STACK_BASE,
  sourceFile,
  stemOf,
  THAT,
  THIS,
} from '@nandpack/core'
import { parseScript, runScripts, scriptsOf, splitIndex } from '@nandpack/scripts'

export type Cells = [address: number, value: number][]

/** In RAM that starts as zeros, a local that was never cleared looks right. */
const STACK_FILLER = -21846

/** Distinct, so that a swap shows. */
const POINTERS: Cells = [
  [THIS, 3000],
  [THAT, 3010],
]

/** As in the course's scripts. Some translators set these values themselves. */
const FOR_COMMANDS: Cells = [
  [SP, STACK_BASE],
  [LCL, 300],
  [ARG, 400],
]

/** As if called with ten arguments from just past the ROM's end. */
const FRAME = STACK_BASE + 10
const FOR_A_FUNCTION: Cells = [
  [SP, FRAME + FRAME_SIZE],
  [LCL, FRAME + FRAME_SIZE],
  [ARG, STACK_BASE],
  ...Array.from({ length: 10 }, (_, index): Cells[0] => [STACK_BASE + index, index + 1]),
  [FRAME, MAX_LITERAL],
  [FRAME + LCL, 1305],
  [FRAME + ARG, 1300],
  [FRAME + THIS, 4000],
  [FRAME + THAT, 4010],
]

/** What the folder's CPU script sets before it first runs the machine, if there is a script. */
export function cellsFromScript(files: Record<string, string>): Cells | undefined {
  for (const name of scriptsOf(files)) {
    const { machine, statements, diagnostics } = parseScript(sourceFile(name, files[name]))
    if (machine !== 'cpu' || diagnostics.length > 0) continue
    const cells: Cells = []
    for (const statement of statements) {
      if (statement.op === 'step' || 'body' in statement) break
      if (statement.op !== 'set') continue
      const [array, index = RAM_SIZE] = splitIndex(statement.variable) ?? []
      if (array === 'RAM' && index < RAM_SIZE) cells.push([index, statement.value])
    }
    return cells
  }
  return undefined
}

/** Whether the folder's CPU scripts pass on this assembly, which they load under their own names. */
export function passesScript(files: Record<string, string>, asmText: string): boolean {
  const scripts = Object.entries(files).filter(([name]) => /\.(tst|cmp)$/i.test(name))
  const assembly = scriptsOf(files).map((name) => [`${stemOf(name)}.asm`, asmText])
  const results = runScripts({ files: Object.fromEntries([...scripts, ...assembly]) })
  return results.some(({ machine, status }) => machine === 'cpu' && status === 'passed')
}

/** How a run begins: with commands outside functions, inside a function, or with a bootstrap. */
export type Beginning = 'commands' | 'function' | 'bootstrap'

export function startingRam(beginning: Beginning, fromScript: Cells | undefined): Int16Array {
  const ram = new Int16Array(RAM_SIZE)
  if (beginning !== 'commands') ram.fill(STACK_FILLER, STACK_BASE, HEAP_BASE)
  const cells = [...POINTERS]
  if (beginning === 'commands') cells.push(...FOR_COMMANDS)
  if (beginning === 'function' && !fromScript) cells.push(...FOR_A_FUNCTION)
  for (const [address, value] of cells.concat(fromScript ?? [])) ram[address] = value
  return ram
}
