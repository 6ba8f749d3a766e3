import { ARG, ENTRY, FRAME_SIZE, LCL, SP, STACK_BASE, STATIC_BASE } from '@nandpack/core'
import { plain, symbolAt } from './assembly.ts'
import { isConditionalJump, isJump } from './cause/executed.ts'
import { Layout } from './cause/layout.ts'
import type { Finding } from './finding.ts'
import type { Point } from './reference-run.ts'
import { blame, type Runs } from './runs.ts'

const RULE = 'The bootstrap must set SP to 256 and then `call Sys.init 0`.'
const FIRST_LCL = STACK_BASE + FRAME_SIZE

export interface BootstrapFreedom {
  /** Whether `Sys.init` may be entered with no frame. */
  mayJump: boolean
  /** Whether the assembly passes the folder's script as it is. */
  passesScript(): boolean
}

/**
 * Checks what a bootstrap has done on the way to `Sys.init`, and starts the reference from there:
 * the course says where the first frame lies, but not what it saves.
 */
export function adoptBootstrap(
  runs: Runs,
  point: Point,
  { mayJump, passesScript }: BootstrapFreedom,
): Finding | undefined {
  const { translation, reference } = runs
  const actual = translation.cpu.ram
  const expected = reference.vm.ram
  const find = (message: string): Finding => blame(runs, 'bootstrap', point.name, SP, message)
  expected.set(actual.subarray(0, STATIC_BASE))
  expected.set(actual.subarray(STACK_BASE, FIRST_LCL), STACK_BASE)
  const sp = actual[SP]
  if (translation.cpu.cycles === 0 || translation.writers[SP] < 0) {
    // A script that puts SP at 256 may still expect the frame that a bootstrap pushes.
    if (sp > STACK_BASE) return undefined
    if (sp === STACK_BASE && (mayJump || actual[LCL] !== 0 || passesScript())) return undefined
    return find(`There is no bootstrap, and the folder's script relies on one. ${RULE}`)
  }
  if (sp === STACK_BASE && !mayJump) {
    return find(`The bootstrap jumps to \`Sys.init\` with no frame: SP is 256, not 261. ${RULE}`)
  }
  if (!runs.assembly.setsSp) return find(`The bootstrap does not set SP. ${RULE}`)
  // Some bootstraps put SP where a call would leave it, and skip the frame that nothing reads.
  if (translation.writers[STACK_BASE] < 0 && (sp === FIRST_LCL || sp === STACK_BASE)) return
  expected[SP] = expected[LCL] = FIRST_LCL
  expected[ARG] = STACK_BASE
  return undefined
}

export function missedSysInit(finding: Finding): Finding {
  const message = `The program does not get to \`Sys.init\`. ${finding.message} ${RULE}`
  return { ...finding, mistake: 'bootstrap', function: ENTRY, message }
}

/** Where the assembly loads the address of a `Sys.init` that the program does not have. */
function danglingEntry({ assembly, reference }: Runs): number | undefined {
  const symbol = [...assembly.variables.keys()].find((name) => plain(name).endsWith(plain(ENTRY)))
  if (symbol === undefined || reference.vm.code.functions.has(ENTRY)) return undefined
  const value = assembly.variables.get(symbol)
  return assembly.program.rom.findIndex(
    (word, address) => word === value && symbolAt(assembly, address) === symbol,
  )
}

export function needlessBootstrap(runs: Runs): Finding | undefined {
  const address = danglingEntry(runs)
  const isCalled = runs.reference.vm.code.instructions.some(
    ({ command }) => command?.op === 'call' && command.name === ENTRY,
  )
  if (address === undefined || isCalled) return undefined
  const message =
    'The bootstrap calls `Sys.init`, which this program does not have, so the assembler took it ' +
    'for a variable. Write the bootstrap only for a program that has `Sys.init`.'
  return { mistake: 'bootstrap', function: undefined, message, address, isCause: true }
}

/** How many shared routines may lie between a bootstrap and the program. */
const MOST_ROUTINES = 24

/** Where the program may start, past any bootstrap that has nothing to call. The likeliest is first. */
export function startsWithoutBootstrap(runs: Runs, hasScript: boolean): number[] {
  const { reference, entries, assembly } = runs
  const { pc, instruction, code } = reference.vm
  const { rom } = assembly.program
  const entry = entries.get(instruction.owner ?? '')
  const dangling = danglingEntry(runs)
  if (dangling === undefined) {
    const isLeftOut = code.functions.has(ENTRY) && !hasScript && !assembly.setsSp
    return [isLeftOut ? (entry ?? 0) : 0]
  }
  if (entry !== undefined) return [entry]
  const afterJumps = [...rom.keys()]
    .filter((at) => at > dangling && isJump(rom[at - 1]) && !isConditionalJump(rom[at - 1]))
    .slice(0, MOST_ROUTINES)
  const [after = 0] = afterJumps
  const labelsAt = (address: number): number =>
    [...assembly.labels.values()].filter((each) => each === address).length
  // A routine or a halt loop has a label beside the return address's, and the program has none.
  const isTaken = labelsAt(after) > 1 || rom[after] === after
  const unlabelled = isTaken ? afterJumps.find((address) => labelsAt(address) === 0) : undefined
  const recognised = new Layout(runs, pc, after).starts.get(pc) ?? after
  return [...new Set([recognised === after ? (unlabelled ?? after) : recognised, ...afterJumps])]
}
