import { compile } from '@nandpack/compiler'
import { createHarness } from '@nandpack/harness'

export const MODES = ['none', 'standard', 'speed', 'size']

export const vm = (text: string) => `${text.replaceAll('; ', '\n')}\n`

/** A bare `Sys.init` that calls `Main.main` and halts, so that the whole program is optimised. */
export const SYS = vm(
  'function Sys.init 0; call Main.main 0; pop temp 0; call Sys.halt 0; return; function Sys.halt 0; label L; goto L',
)

export function build(main: string, optimize: string) {
  const file = main.includes('class ') ? 'Main.jack' : 'Main.vm'
  return compile({ 'Sys.vm': SYS, [file]: main }, { optimize, os: 'none' })
}

export function run(program, ram = {}, cycles = 10_000_000) {
  const harness = createHarness(program)
  for (const [address, value] of Object.entries(ram)) harness.poke(Number(address), value)
  const result = harness.run({ cycles })
  const cells = (from: number, count: number) =>
    Array.from({ length: count }, (_, index) => harness.peek(from + index))
  return { ...result, cells }
}
