import { C_INSTRUCTION, seededFractions, WRITES_A } from '@nandpack/core'
import { Cpu } from '@nandpack/emulator'
import { expect, test } from 'vitest'
import { courseChip, damaged, SOLVED } from '../fixtures/solved.ts'
import { costOf } from '../judge/cost.ts'
import { gatherComputer } from './gather.ts'
import { Lockstep } from './lockstep.ts'

/** An endless program that keeps A within RAM, and uses every computation and jump. */
function randomRom(seed) {
  const fraction = seededFractions(seed)
  const below = (limit) => Math.floor(fraction() * limit)
  const pairs = Array.from({ length: 200 }, (_, index) => {
    const instruction = (C_INSTRUCTION | below(0x2000)) & ~WRITES_A
    return below(4)
      ? [below(2) ? below(20) : below(24_576), instruction & ~7]
      : [2 * Math.min(200, index + 1 + below(3)), instruction]
  })
  return Uint16Array.from([...pairs.flat(), 0, 0xea87])
}

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]))

const lockstepOf = (files, rom) => new Lockstep(gatherComputer(files).chip, rom)

test.each([1, 2, 3])('a right computer runs as our CPU does, in every tier (seed %i)', (seed) => {
  const rom = randomRom(seed)
  const computer = lockstepOf(SOLVED, rom)
  for (const cycles of [100, 100_000, 7]) computer.run(cycles)
  const cpu = new Cpu({ rom })
  cpu.run(100_107)
  expect([computer.divergence, computer.hasEnded]).toEqual([undefined, false])
  expect([computer.cycles, computer.registers.pc]).toEqual([100_107, cpu.pc])
  expect(Int32Array.from(computer.ram)).toEqual(cpu.ram.slice(0, computer.ram.length))
})

test.each([
  ['Or8Way', 'b=in[7]', 'b=false', { what: 'PC', cycle: 3, address: 3, expected: 4, actual: 0 }],
  ['Register', 'in=in[7]', 'in=false', { what: 'A', cycle: 0, expected: 128, actual: 0 }],
  [
    'Memory',
    'Or(a=low, b=high',
    'Or(a=false, b=high',
    { what: 'write', address: 4, expected: [{ address: 0, value: 128 }], actual: [] },
  ],
])('a fault in %s shows, at its first instruction', (name, right, wrong, divergence) => {
  // @128, D=A, @0, D;JEQ, M=D, 0;JMP
  const rom = Uint16Array.from([128, 0xec10, 0, 0xe302, 0xe308, 0xea87])
  for (const cycles of [50, 5000]) {
    const computer = lockstepOf(damaged(name, right, wrong), rom)
    computer.run(cycles)
    expect(computer.divergence).toMatchObject(divergence)
    expect([computer.cycles, computer.ram[0]]).toEqual([cycles, 0])
  }
})

test('only the large memories and the devices are built in', () => {
  expect(costOf(gatherComputer(SOLVED).chip).builtIns).toEqual([
    'Keyboard',
    'RAM16K',
    'ROM32K',
    'Screen',
  ])
  const { 'Or8Way.hdl': _, 'Mux16.hdl': __, ...others } = SOLVED
  expect(() => gatherComputer(others)).toThrow('no `Mux16.hdl`, `Or8Way.hdl` of yours')
})

test('an empty part is to be finished, since no built-in chip can take its place', () => {
  const { warnings } = gatherComputer({ ...SOLVED, 'Not.hdl': courseChip('Not', '') }).chip
  expect(warnings).toMatchObject([{ code: 'hdl-stub', remedy: 'Finish `Not.hdl`.' }])
})

test("spare copies, stubs and the course's built-in files are passed over, and a faulty chip is not", () => {
  const { 'ALU.hdl': alu, 'Xor.hdl': xor, ...others } = SOLVED
  const { used } = gatherComputer({
    ...inFolder('projects/rest', others),
    'ALU.hdl': courseChip('ALU', ''),
    'projects/02/ALU.hdl': alu.replace('sel=f', 'sel=true'),
    'projects/02/old/ALU.hdl': alu,
    'projects/05/ALU.hdl': alu,
    'projects/demo/Xor.hdl': xor,
    'projects/1/Xor.hdl': xor,
    'tools/builtInChips/Xor.hdl': 'CHIP Xor { IN a, b; OUT out; BUILTIN Xor; }',
  })
  expect(used.filter(({ file }) => !file.includes('rest'))).toEqual([
    {
      file: 'projects/02/ALU.hdl',
      passedOver: ['projects/05/ALU.hdl', 'projects/02/old/ALU.hdl', 'ALU.hdl'],
    },
    { file: 'projects/1/Xor.hdl', passedOver: ['projects/demo/Xor.hdl'] },
  ])
})
