import { expect, test } from 'vitest'
import { damaged, SOLVED } from '../../packages/hdl/src/fixtures/solved.ts'
import { jackMain, workspace } from './bin.ts'

const DOUBLES = {
  'P/Main.jack': jackMain(
    'do Output.printInt(Keyboard.readInt("N? ") * 2);\ndo Memory.poke(8000, 256);',
  ),
}
const tree = (chips) =>
  Object.fromEntries(Object.entries(chips).map(([name, text]) => [`projects/all/${name}`, text]))
const ARGUMENTS = ['run', 'P', '--type', '21\\n', '--ram', '8000', '--json']

test("a program runs on the user's own gates as on our CPU, with keys and the screen", () => {
  const { nandpack } = workspace({
    ...DOUBLES,
    ...tree(SOLVED),
    'projects/demo/Xor.hdl': SOLVED['Xor.hdl'],
  })
  const [ours] = nandpack(...ARGUMENTS).records
  const { status, records, stderr } = nandpack(...ARGUMENTS, '--chips', 'projects')
  expect(ours).toMatchObject({ reason: 'halt', text: 'N? 21\n42', ram: [256] })
  expect(records).toEqual([
    { ...ours, ms: expect.any(Number), nands: expect.any(Number), chips: expect.any(Array) },
  ])
  expect(stderr).toMatch(/all: ALU\.hdl Add16\.hdl[\s\S]*Not used: projects.demo.Xor\.hdl/)
  expect(status).toBe(0)
})

test('a faulty chip shows in the results, and its first wrong instruction is named', () => {
  const { nandpack } = workspace({
    'P.asm': '@128\nD=A\nD=D+A\n@0\nM=D\n',
    ...tree(damaged('Add16', 'c=c8', 'c=false')),
  })
  const { status, records, stderr } = nandpack(
    'run',
    'P.asm',
    '--chips',
    'projects',
    '--ram',
    '0',
    '--json',
  )
  expect(records[0].ram).not.toEqual([256])
  expect(records[0].difference).toMatchObject({ address: 2, what: 'D', expected: 256 })
  expect(stderr).toContain('instruction 3: `D=D+A` at ROM[2]')
  expect(status).toBe(1)
})

test('a missing chip and a broken one are named', () => {
  const { 'Mux.hdl': _, ...others } = SOLVED
  const run = (chips) =>
    workspace({ ...DOUBLES, ...tree(chips) }).nandpack('run', 'P', '--chips', 'projects')
  expect(run(others)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no `Mux.hdl` of yours'),
  })
  expect(run(damaged('Not', 'b=in', 'b=inn')).stderr).toMatch(/projects.all.Not\.hdl:3:\d+: error/)
})
