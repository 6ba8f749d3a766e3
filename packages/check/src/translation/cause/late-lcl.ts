import { disassemble } from '@nandpack/core'
import type { Assembly } from '../assembly.ts'
import type { Finding } from '../finding.ts'
import type { Runs } from '../runs.ts'

/** Some translators leave it to `function` to set LCL, with `@SP, D=M, @LCL, M=D`. */
export const SETS_LCL = [/^@0$/, /^D=M$/, /^@1$/, /^A?M=D$/]

/** How many of those instructions stand at `entry`, in order. */
export function likenessToSettingLcl({ program }: Assembly, entry: number): number {
  let [next, found] = [0, 0]
  for (const word of program.rom.slice(entry, entry + SETS_LCL.length)) {
    const at = SETS_LCL.findIndex(
      (text, index) => index >= next && text.test(disassemble(word) ?? ''),
    )
    if (at >= 0) [next, found] = [at + 1, found + 1]
  }
  return found
}

/** Blames `function`, not `call`, for a wrong LCL where it nearly sets that itself. */
export function damagedPrologue(
  { assembly, entries, reference }: Runs,
  finding: Finding,
): Finding | undefined {
  const entry = entries.get(finding.function ?? '')
  const { instruction } = reference.vm
  const isAtEntry = instruction.command?.op === 'function' && instruction.owner === finding.function
  if (entry === undefined || !isAtEntry) return undefined
  if (likenessToSettingLcl(assembly, entry) !== SETS_LCL.length - 1) return undefined
  const message =
    `The cause is probably in ${reference.describe(instruction)}, but that is not certain: its ` +
    `code seems meant to set LCL to SP, and does not. ${finding.message}`
  return { ...finding, message, address: entry, instruction }
}
