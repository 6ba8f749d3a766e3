import { expect, test } from 'vitest'
import { workspace } from './bin.ts'

const main = (body) => ({
  'Main.jack': `class Main { function void main() { var Array a;\n${body}\nreturn; } }`,
})

test('a null array is a fault, with its call stack', () => {
  const { status, stderr } = workspace(main('let a[0] = 3000;')).nandpack('run', '.')
  expect(stderr).toMatch(/`a` is null.*\n {2}in Main.main\(\) at Main.jack:2\n {2}in Sys.init/)
  expect(status).toBe(1)
})

test('--check-memory stops at an overrun, and says that speed runs as standard', () => {
  const { nandpack } = workspace(main('let a = Array.new(3);\nlet a[5] = 9;'))
  const { status, stderr } = nandpack('run', '.', '--check-memory', '--optimize', 'speed')
  expect(stderr).toMatch(/in standard[\s\S]*`a\[5\]` .* allocated at Main.jack:2/)
  expect(status).toBe(1)
})

test('--check-memory lists leaks, which do not fail the run', () => {
  const { nandpack } = workspace(main('let a = Array.new(3);'))
  const { status, records } = nandpack('run', '.', '--check-memory', '--json')
  expect(records[0].leaks).toEqual([{ file: 'Main.jack', line: 2, blocks: 1, words: 3 }])
  expect(status).toBe(0)
})

test('a full heap lists leaks without the flag', () => {
  const { nandpack } = workspace(main('while (true) { do Output.printString("Score"); }'))
  expect(nandpack('run', '.').stderr).toMatch(/leaked:.*\n.* blocks allocated at Main.jack:2/)
})

test('so does one that the allocator does not report, once the program faults', () => {
  const { nandpack } = workspace({
    ...main('while (true) { let a = Array.new(2000); let a[1999] = 1; }'),
    'Memory.jack': `class Memory { static int top;
      function void init() { let top = 2048; return; }
      function int alloc(int size) { let top = top + size; return top - size; } }`,
  })
  expect(nandpack('run', '.').stderr).toMatch(/heap is full[\s\S]* allocated at Main.jack:2/)
})

test('test takes the flag, and assembly is refused', () => {
  const { nandpack } = workspace({
    ...main('do Memory.deAlloc(9000);'),
    'T.tst':
      'load, compare-to T.cmp, output-list RAM[8000]%D0.1.0; repeat 99999 { vmstep; } output;',
    'T.cmp': '|R|\n|0|',
    'asm/A.asm': '@0',
  })
  expect(nandpack('test', 'T.tst', '--check-memory').stdout).toContain('never allocated')
  expect(nandpack('run', 'asm/A.asm', '--check-memory').stderr).toContain('this is assembly')
})
