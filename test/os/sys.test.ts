import { compile, loadModules } from '@nandpack/compiler'
import { CLOCK_RATE, HEAP_BASE, OPTION_VALUES, THAT, THIS } from '@nandpack/core'
import { Cpu, ReferenceVm } from '@nandpack/emulator'
import { createHarness } from '@nandpack/harness'
import { ERROR_CODES, OS_SOURCES } from '@nandpack/os'
import { expect, test } from 'vitest'
import { harnessFor, mainClass } from './jack-program.ts'

const MISUSES = [
  [1, 'Sys.wait(-1)'],
  [2, 'Array.new(0)'],
  [3, 'Math.divide(0, 0)'],
  [4, 'Math.sqrt(-1)'],
  [5, 'Memory.alloc(-1)'],
  [6, 'Memory.alloc(14335)', 'Memory.alloc(32767)', 'String.new(32767)'],
  [7, 'Screen.drawPixel(512, 0)', 'Screen.drawPixel(0, 256)', 'Screen.drawPixel(-1, 0)'],
  [8, 'Screen.drawLine(512, 0, 0, 0)', 'Screen.drawLine(0, 0, 0, -1)'],
  [
    9,
    'Screen.drawRectangle(1, 0, 0, 0)',
    'Screen.drawRectangle(0, 1, 0, 0)',
    'Screen.drawRectangle(0, 0, 0, 256)',
  ],
  [12, 'Screen.drawCircle(0, 256, 0)'],
  [
    13,
    'Screen.drawCircle(9, 99, 10)',
    'Screen.drawCircle(99, 250, 6)',
    'Screen.drawCircle(9, 9, -1)',
    'Screen.drawCircle(9, 9, 32767)',
  ],
  [14, 'String.new(-1)'],
  [15, 'full.charAt(2)', 'full.charAt(-1)', 'empty.charAt(0)', 'full.charAt(32767)'],
  [16, 'full.setCharAt(2, 0)', 'full.setCharAt(-1, 0)'],
  [17, 'full.appendChar(65)'],
  [18, 'empty.eraseLastChar()'],
  [19, 'full.setInt(100)', 'full.setInt(-10)', 'empty.setInt(0)'],
  [20, 'Output.moveCursor(23, 0)', 'Output.moveCursor(0, 64)', 'Output.moveCursor(-1, 0)'],
]

test.each(MISUSES)('error %i comes from %s', (code, ...calls) => {
  for (const call of calls) {
    const harness = harnessFor(
      `var String full, empty; let full = "ab"; let empty = ""; do ${call};`,
    )
    expect(harness.run().fault, call).toMatchObject({ kind: 'sys-error', code })
  }
  expect(ERROR_CODES[code].function).toContain(calls[0].match(/\.\w+/)[0])
})

test('on the bare machine, an error is printed even with the heap full', () => {
  const cpu = new Cpu(compile(mainClass('while (true) { do Memory.alloc(1); }')))
  expect(cpu.run(10_000_000).reason).toBe('halt')
  const printed = harnessFor('do Output.printString("ERR6");')
  printed.run()
  expect([...cpu.ram].slice(16384)).toEqual([...printed.ram].slice(16384))
})

test.each(OPTION_VALUES.optimize)('Sys.wait keeps time in `%s`', (optimize) => {
  const program = compile(mainClass('do Sys.wait(Memory.peek(8000));'), { optimize })
  const [short, long] = [1, 41].map((milliseconds) => {
    const harness = createHarness(program)
    harness.poke(8000, milliseconds)
    return harness.run().cycles
  })
  expect(long - short).toBe((40 * CLOCK_RATE) / 1000)
})

const TOUR = `var String text; var Array a, b, c;
  let a = Array.new(5); let b = Array.new(5); let c = Array.new(5);
  do b.dispose(); do a.dispose(); do Memory.deAlloc(null); let a = Array.new(2); do c.dispose(); do a.dispose();
  let text = "-123"; do text.setInt(text.intValue() * Math.sqrt(50) / 3); do Output.printString(text); do text.dispose();
  do Output.moveCursor(22, 63); do Output.printInt(Keyboard.keyPressed()); do Output.backSpace();
  do Screen.drawCircle(9, 9, 9); do Screen.drawLine(0, 255, 511, 0); do Screen.drawPixel(0, 0); do Screen.clearScreen();`

test('the OS reaches nothing below the heap through a pointer', () => {
  const vm = new ReferenceVm(loadModules(mainClass(TOUR), {}))
  let lowest = Number.POSITIVE_INFINITY
  do {
    const { segment, index } = vm.instruction.command ?? {}
    if (segment === 'this' || segment === 'that') {
      lowest = Math.min(lowest, vm.ram[segment === 'this' ? THIS : THAT] + index)
    }
  } while (!vm.advance())
  expect(vm.fault).toBeUndefined()
  expect(lowest).toBe(HEAP_BASE)
})

const PUBLIC_API = new Set(
  Object.entries({
    Array: 'new dispose',
    Keyboard: 'init keyPressed readChar readLine readInt',
    Main: 'main',
    Math: 'init abs multiply divide min max sqrt',
    Memory: 'init peek poke alloc deAlloc',
    Output: 'init moveCursor printChar printString printInt println backSpace',
    Screen: 'init clearScreen setColor drawPixel drawLine drawRectangle drawCircle',
    String:
      'new dispose length charAt setCharAt appendChar eraseLastChar intValue setInt backSpace doubleQuote newLine',
    Sys: 'init halt error wait',
  }).flatMap(([owner, names]) => names.split(' ').map((name) => `${owner}.${name}`)),
)

test('the classes define the whole API, and use nothing else of one another', () => {
  const files = { ...OS_SOURCES, ...mainClass('') }
  const modules = loadModules(files, {})
  const defined = modules.flatMap(({ names }) => [...names.functions.keys()])
  expect(defined).toEqual(expect.arrayContaining([...PUBLIC_API]))
  for (const { commands, names } of modules) {
    const foreign = commands.filter(({ op, name }) => op === 'call' && !names.functions.has(name))
    expect(foreign.filter(({ name }) => !PUBLIC_API.has(name))).toEqual([])
  }
  expect(compile(files).warnings).toEqual([])
})
