import { originAt, quote } from '@nandpack/core'
import type { VmCode } from '@nandpack/emulator'
import { type Assembly, plain } from './assembly.ts'
import { repeatedLabel } from './causes.ts'
import { called, type Finding } from './finding.ts'

/** A VM label that several functions have, and that came out as one assembly label. */
export function findSharedLabel(code: VmCode, assembly: Assembly): Finding | undefined {
  if (assembly.repeated.size === 0) return undefined
  const owners = new Map<string, (string | undefined)[]>()
  for (const { command, owner } of code.instructions) {
    if (command?.op !== 'label') continue
    const others = owners.get(plain(command.label)) ?? []
    others.push(owner)
    owners.set(plain(command.label), others)
  }
  for (const [symbol, lines] of assembly.repeated) {
    // Some translators put the file's name in front, which is not enough.
    const parts = symbol.split(/(?=[$.:_])/)
    const endings = parts.map((_, index) => plain(parts.slice(index).join('')))
    const sharing = [...new Set(owners.get(endings.find((end) => owners.has(end)) ?? ''))]
    const start = plain(parts[0])
    const inFile = sharing.filter((name) => plain(name?.split('.')[0] ?? '') === start)
    const [first, second] = inFile.length > 1 ? inFile : sharing
    if (sharing.length < 2 || sharing.length < lines.length) continue
    const message =
      `Labels are shared between functions: ${repeatedLabel(symbol, lines)}, so ${called(first)} ` +
      `can jump into ${called(second)}. A label belongs to its function: name it ` +
      `${quote('Function.name$label')}.`
    return {
      mistake: 'labels-shared',
      function: first,
      message,
      address: after(assembly, lines[0]),
      isCause: true,
    }
  }
  return undefined
}

/** The first instruction past a line. */
function after({ program }: Assembly, line: number): number {
  return program.rom.findIndex((_, address) => (originAt(program, address)?.line ?? 0) > line)
}
