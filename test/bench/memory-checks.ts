// What the memory checks cost the emulator. docs/memory.md has the method.
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { readSources } from '@nandpack/builder'
import { compile } from '@nandpack/compiler'
import { KBD, type Mode, type Program } from '@nandpack/core'
import { Cpu } from '@nandpack/emulator'
import { HeapChecker, Processor } from '@nandpack/harness'
import { withoutWaits } from './games/play.ts'

const SLICE = 4_000_000
const SLICES = 10
const WARM_UPS = 20
const ROUNDS = 9
const KEYS = [32, 0, 49, 0, 128, 0, 132, 0, 130, 0]

/** The worst case: it does little but allocate. */
const CHURN = {
  'Main.jack': `class Main { function void main() { var Array a; var String s; var int i;
    while (true) {
      let a = Array.new(4); let s = "ab"; let i = 0;
      while (i < 4) { let a[i] = s.length(); let i = i + 1; }
      do a.dispose(); do s.dispose();
    } return; } }`,
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { optimize: { type: 'string', default: 'standard' } },
})

/** Nanoseconds a cycle, or NaN where the program ends early. */
function time(cpu: Cpu): number {
  const start = performance.now()
  for (let slice = 0; slice < SLICES; slice++) {
    cpu.ram[KBD] = KEYS[slice]
    if (cpu.run(SLICE).reason !== 'limit') return NaN
  }
  return ((performance.now() - start) * 1e6) / cpu.cycles
}

function unchecked(program: Program): Cpu {
  const cpu = new Cpu(program)
  cpu.setStops(program.traps.map(({ address }) => address))
  return cpu
}

function compare(program: Program): string {
  const starts = [(): Cpu => unchecked(program), (): Cpu => new Processor(program).cpu]
  if (values.optimize === 'standard')
    starts.push(() => new Processor(program, new HeapChecker()).cpu)
  const best = starts.map(() => Infinity)
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
    const times = starts.map((start) => time(start()))
    if (round >= WARM_UPS) for (const at of best.keys()) best[at] = Math.min(best[at], times[at])
  }
  const [bare, plain, checked] = best
  const heap = checked ? `, --check-memory ${(checked / plain).toFixed(2)} of that` : ''
  return `default ${(plain / bare).toFixed(2)} of no checks${heap}`
}

const folders = positionals.map((path) => readSources(resolve(process.env.INIT_CWD ?? '.', path)))
for (const { name, files } of [{ name: 'churn', files: CHURN }, ...folders]) {
  const program = compile(withoutWaits(files), { optimize: values.optimize as Mode })
  console.log(`${name.padEnd(15)} ${compare(program)}`)
}
