import {
  ARG,
  ENTRY,
  FRAME_SIZE,
  LCL,
  type Program,
  SP,
  STACK_BASE,
  STATIC_BASE,
} from '@nandpack/core'
import { Cpu } from '@nandpack/emulator'
import type { Finding } from './finding.ts'
import type { Point } from './reference-run.ts'
import { blame, type Runs } from './runs.ts'

const RULE = 'The bootstrap must set SP to 256 and then `call Sys.init 0`.'
const FIRST_LCL = STACK_BASE + FRAME_SIZE

/** Whether the first thing that the program does to SP is to give it a value of its own. */
export function setsSp(program: Program): boolean {
  const elsewhere = 1000
  const cpu = new Cpu(program, { tier: 'interpreter' })
  cpu.ram.fill(elsewhere, SP, ARG + 1)
  cpu.setWatchpoints([SP])
  return (
    cpu.run(200).reason === 'watchpoint' && cpu.ram[SP] >= STACK_BASE && cpu.ram[SP] <= FIRST_LCL
  )
}

/**
 * Checks what a bootstrap has done on the way to `Sys.init`, and starts the reference from there:
 * the course says where the first frame lies, but not what it saves.
 */
export function adoptBootstrap(runs: Runs, point: Point, mayJump: boolean): Finding | undefined {
  const { translation, reference } = runs
  const actual = translation.cpu.ram
  const expected = reference.vm.ram
  const find = (message: string): Finding => blame(runs, 'bootstrap', point.name, SP, message)
  expected.set(actual.subarray(0, STATIC_BASE))
  expected.set(actual.subarray(STACK_BASE, FIRST_LCL), STACK_BASE)
  const sp = actual[SP]
  if (translation.cpu.cycles === 0 || translation.writers[SP] < 0) {
    if (sp >= STACK_BASE && (mayJump || actual[LCL] !== 0)) return undefined
    return find(`There is no bootstrap, and the folder's script relies on one. ${RULE}`)
  }
  if (sp === STACK_BASE && !mayJump) {
    return find(`The bootstrap jumps to \`Sys.init\` with no frame: SP is 256, not 261. ${RULE}`)
  }
  if (!setsSp(runs.assembly.program)) return find(`The bootstrap does not set SP. ${RULE}`)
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
