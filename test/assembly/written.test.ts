import { assemble } from '@nandpack/assembler'
import { assemblyRows, compile, formatAsm, formatHack, formatListing } from '@nandpack/compiler'
import { OPTION_VALUES, originAt } from '@nandpack/core'
import { describe, expect, test } from 'vitest'
import { jackProgram } from '../random/jack/program.ts'
import { vmProgram } from '../random/vm/program.ts'

const linesOf = (text) => text.split('\n').map((line) => line.trim())

/** What both official assemblers read: no blanks, `DM`, `M+D` or symbol with a leading digit. */
const PORTABLE =
  /^(?:@\d+|@[A-Za-z_.$][\w.$]*|\([A-Za-z_.$][\w.$]*\)|(?:(?:A?M?D?)=)?(?![AM][+&|]D)[-+!&|01ADM]+(?:;J\w\w)?)? *(?:\/\/.*)?$/

describe.each(OPTION_VALUES.optimize)('in %s', (optimize) => {
  test.each([
    ['tame VM', 15, (seed) => vmProgram(seed, 'tame')],
    ['wild VM', 35, (seed) => vmProgram(seed, 'wild')],
    ['Jack', 3, (seed) => jackProgram(seed, 'bundled')],
  ])('the assembly of %s programs assembles to their ROM', (_, count, generate) => {
    let compared = 0
    for (let seed = 1; seed <= count; seed++) {
      const { files, options } = generate(seed)
      const program = compile(files, { ...options, optimize })
      if (!program.fits) continue
      const text = formatAsm(program)
      const again = assemble(text)
      expect(formatHack(again), `seed ${seed}`).toBe(formatHack(program))
      expect(again.warnings).toEqual([])
      expect(linesOf(text).filter((line) => !PORTABLE.test(line))).toEqual([])
      const moved = Object.keys(again.symbols).filter(
        (name) => name in program.symbols && program.symbols[name] !== again.symbols[name],
      )
      expect(moved).toEqual([])
      expect(
        `${assemblyRows(program)
          .map((row) => row.text)
          .join('\n')}\n`,
      ).toBe(text)
      compared++
    }
    expect(compared).toBeGreaterThan(count / 2)
  })
})

const SYS = `// Starts here.
function Sys.init 0
  push constant 7 // seven
  call Sys.keep 1
  pop static 0
label ret.0
label END
  goto END

// Nothing calls this.
function Sys.unused 0
  push constant 999
  return

// Keeps \u001b[2J its argument.
function Sys.keep 0
  push argument 0
  pop static 1
  push static 0
  return
// The end.
`

describe.each(['none', 'standard'])('the assembly in %s', (optimize) => {
  const program = compile({ 'Sys.vm': SYS }, { optimize })
  const lines = linesOf(formatAsm(program))
  const rows = assemblyRows(program)

  test('has each line of live code once, in order, and none of a dropped function', () => {
    const live = linesOf(SYS.replace(/\/\/ Nothing.*?return/s, '').replace('\u001b', '\uFFFD'))
    const shown = rows.filter(({ kind }) => kind === 'source').map(({ text }) => text.trim())
    expect(shown).toEqual(live.filter(Boolean).map((line) => `// ${line}`))
  })

  test('has each label under its command, and jumps by the name that the command uses', () => {
    const start = lines.indexOf('// label ret.0')
    expect(lines.slice(start, start + 6)).toEqual([
      '// label ret.0',
      '(Sys.init$ret.0)',
      '// label END',
      '(Sys.init$END)',
      '// goto END',
      '@Sys.init$END',
    ])
  })

  test('marks the steps of call and return, and names pointers and statics', () => {
    expect(lines.join('\n')).toMatch(/\/\/ call: push LCL\n@LCL/)
    expect(lines.join('\n')).toMatch(/\/\/ return: restore THAT/)
    expect(lines).toEqual(expect.arrayContaining(['@Sys.0', '@Sys.1', '@SP']))
  })

  test('ties each instruction to its address and line', () => {
    const instructions = rows.filter(({ kind }) => kind === 'instruction')
    expect(instructions.map(({ address, line }) => [address, line])).toEqual(
      Array.from(program.rom, (_, address) => [address, originAt(program, address)?.line]),
    )
  })

  test('is listed with addresses, values and symbols', () => {
    const listing = formatListing(program)
    const end = program.symbols['Sys.init$END']
    expect(listing).toMatch(
      new RegExp(`\n +${end} +${end} +@Sys.init\\$END\n +${end + 1} +EA87 +0;JMP`),
    )
    expect(listing).toMatch(/Data Symbols\n\n +16 D {2}Sys\.0\n +17 D {2}Sys\.1\n\nCode Symbols/)
  })
})

test('a Jack line stands above its VM commands', () => {
  const jack = 'class Sys {\n static int x;\n function void init() {\n let x = 5;\n return;\n }\n}'
  const lines = linesOf(formatAsm(compile({ 'Sys.jack': jack }, { optimize: 'none' })))
  const start = lines.indexOf('// let x = 5;')
  expect(lines.slice(start, start + 3)).toEqual(['// let x = 5;', '// push constant 5', '@5'])
})

test('a program that does not fit still has assembly, and says why it has no .hack', () => {
  const body = 'push static 0\npush static 1\nadd\npop static 0\n'.repeat(2500)
  const text = `function Sys.init 0\n${body}label END\ngoto END`
  const program = compile({ 'Sys.vm': text }, { optimize: 'none' })
  const end = program.symbols['Sys.init$END']
  expect(end).toBeGreaterThan(32768)
  expect(formatListing(program)).toContain(`${end} ${end}      @Sys.init$END`)
  expect(assemble(formatAsm(program)).symbols['Sys.init$END']).toBe(end)
  const { length } = compile({ 'Sys.vm': text }, { optimize: 'speed' }).rom
  expect(() => formatHack(program)).toThrow(
    new RegExp(
      `${program.rom.length - 32768} over.*Sys.init \\(\\d+ words\\).*speed.* ${length} words`,
      's',
    ),
  )
})
