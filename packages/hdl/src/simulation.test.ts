import { seededFractions } from '@nandpack/core'
import { expect, test } from 'vitest'
import { compileChip } from './compile-chip.ts'
import { maskOf } from './design/design.ts'
import { PlainSimulator } from './fixtures/plain-simulator.ts'
import { randomChips } from './fixtures/random-chips.ts'
import { damaged, SOLVED } from './fixtures/solved.ts'
import { flatten } from './flatten.ts'
import { RunningChip } from './running-chip.ts'

const SEEDS = Number(process.env.CHIP_SEEDS ?? 60)

function expectAgreement(files, name, seed, steps = 12) {
  const chip = compileChip(files, name)
  const [ours, plain] = [new RunningChip(chip), new PlainSimulator(files, name)]
  const fraction = seededFractions(seed)
  const pins = [...chip.outputs, ...ours.wires]
  const expectSame = (when) =>
    expect(
      pins.map((pin) => (ours.get(pin.name) & maskOf(pin.width)) >>> 0),
      `seed ${seed}, ${when}`,
    ).toEqual(pins.map((pin) => plain.get(pin.name)))
  for (let step = 0; step < steps; step++) {
    for (const pin of chip.inputs) {
      const value = Math.floor(fraction() * 2 ** pin.width)
      ours.set(pin.name, value)
      plain.set(pin.name, value)
    }
    ours.tick()
    expectSame(`tick ${step}`)
    ours.tock()
    plain.cycle()
    expectSame(`tock ${step}`)
  }
}

test('random chips with state agree with a plain simulator of Nands and DFFs', () => {
  for (let seed = 0; seed < SEEDS; seed++) expectAgreement(randomChips(seed), 'Top', seed)
})

test('WebAssembly agrees with the interpreter on them', () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const chip = compileChip(randomChips(seed), 'Top')
    const both = [new RunningChip(chip), new RunningChip(chip)]
    const fraction = seededFractions(seed)
    for (const cycles of [2001, 203]) {
      for (const pin of chip.inputs) {
        const value = Math.floor(fraction() * 2 ** pin.width)
        for (const running of both) running.set(pin.name, value)
      }
      both[0].run(cycles)
      for (let left = cycles; left > 0; left--) both[1].tick().tock()
      const pins = [...chip.outputs, ...both[0].wires]
      const [compiled, interpreted] = both.map((running) =>
        pins.map(({ name }) => running.get(name)),
      )
      expect(compiled, `seed ${seed}`).toEqual(interpreted)
    }
  }
})

test.each([
  ['right', SOLVED],
  ['whose Bit never holds', damaged('Bit', 'sel=load', 'sel=true')],
  ['that writes to two words', damaged('DMux', 'b=n,', 'b=true,')],
  ['with one stuck bit', damaged('Register', 'in=in[9]', 'in=true')],
])('a RAM64 %s agrees with the plain simulator, though its banks share their state', (_, files) => {
  expect(flatten(compileChip(files, 'RAM64')).banks).toHaveLength(8)
  expectAgreement(files, 'RAM64', 1, 60)
})

test('a RAM16K of flip-flops holds what is written', () => {
  const ram = new RunningChip(compileChip(SOLVED, 'RAM16K'))
  const addresses = [0, 7, 8, 4095, 4096, 12_345, 16_383]
  for (const address of addresses)
    ram.set('address', address).set('in', ~address).set('load', 1).tick().tock()
  ram.set('load', 0)
  const read = (address) => ram.set('address', address).eval().get('out')
  expect([...addresses, 1].map(read)).toEqual([...addresses.map((address) => ~address), 0])
})

test('right parts become operations on words, and a part that is wrong for one input does not', () => {
  const rare = `Or8Way(in=a[0..7], out=low); Or8Way(in=a[8..15], out=high); Or(a=low, b=high, out=some);
    Mux(a=true, b=b[3], sel=some, out=b3); FullAdder(a=a[3], b=b3`
  const faulty = damaged('Add16', 'FullAdder(a=a[3], b=b[3]', rare)
  const [right, wrong] = [SOLVED, faulty].map((files) => compileChip(files, 'Inc16'))
  expect(flatten(right).gates.length).toBeLessThan(10)
  const outputs = (chip) =>
    [0, 1].map((value) => new RunningChip(chip).set('in', value).eval().get('out'))
  expect([outputs(right), outputs(wrong)]).toEqual([
    [1, 2],
    [9, 2],
  ])
})

test('state shows after the tick, and outputs after the tock', () => {
  const cpu = new RunningChip(compileChip(SOLVED, 'CPU')).set('instruction', 123)
  const state = () => [cpu.time, cpu.get('ARegister[]'), cpu.get('addressM'), cpu.get('PC[]')]
  cpu.tick()
  expect(state()).toEqual(['0+', 123, 0, 0])
  cpu.tock()
  expect(state()).toEqual(['1', 123, 123, 1])
})

test('`clk` is 0 between a tick and its tock', () => {
  const files = { 'C.hdl': 'CHIP C { OUT out; PARTS: Or(a=clk, b=false, out=out); }' }
  const chip = new RunningChip(compileChip(files, 'C'))
  expect([chip.get('out'), chip.tick().get('out'), chip.tock().get('out')]).toEqual([1, 0, 1])
})

test('misuse is named', () => {
  const alu = new RunningChip(compileChip(SOLVED, 'ALU'))
  expect(() => alu.set('out', 1)).toThrow('not an input')
  expect(() => alu.set('f', 2)).toThrow('does not fit')
  expect(() => alu.get('ouy')).toThrow('Did you mean `out`?')
  expect(() => alu.tock()).toThrow('A tick comes next')
})
