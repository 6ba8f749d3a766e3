import { COMPUTATIONS, DESTINATIONS, JUMPS, PREDEFINED_SYMBOLS } from '@nandpack/core'
import { expect, test } from 'vitest'
import { blamedLine, verdictsOn } from '../tool/fixtures/verdicts.ts'
import { judgeAssembler } from './judge.ts'

/** The book's assembler, with one bug planted. */
const assembler = (bug: string) => (stem: string, text: string) => {
  const bits = (value: number, width: number) => value.toString(2).padStart(width, '0')
  const lines = text
    .split('\n')
    .map((line) => line.replace(bug === 'inline comments' ? /^\s*\/\/.*/ : /\/\/.*/, ''))
    .map((line) => (bug === 'tabs' ? line.replace(/[ \r]/g, '') : line.trim()))
    .filter(Boolean)
  if (bug === 'last line' && !text.endsWith('\n')) lines.pop()
  const key = (name: string) => (bug === 'letter case' ? name.toUpperCase() : name)
  const symbols = new Map(PREDEFINED_SYMBOLS)
  if (bug === 'KBD') symbols.set('KBD', 24567)
  if (bug === 'R15') symbols.delete('R15')
  let count = 0
  for (const line of lines) {
    if (line[0] === '(') symbols.set(key(line.slice(1, -1)), count)
    if (line[0] !== '(' || bug === 'labels counted') count++
  }
  let free = bug === 'first variable' ? 17 : 16
  const words = lines
    .filter((line) => line[0] !== '(')
    .map((line) => {
      if (/^@\d/.test(line)) return bits(+line.slice(1) % (bug === '14 bits' ? 16384 : 32768), 16)
      if (line[0] === '@') {
        const name = key(line.slice(1))
        const isKnown = bug === 'address zero' ? symbols.get(name) : symbols.has(name)
        if (!isKnown) symbols.set(name, free++)
        return bits(symbols.get(name) as number, 16)
      }
      const [, dest = '', comp, jump = ''] = /^(?:(\w+)=)?([^;]*)(?:;(.*))?$/.exec(line) as string[]
      const three = bug === 'second edition' ? 'ADM' : 'AMD'
      const destination = dest === three ? 7 : DESTINATIONS.slice(0, 7).indexOf(dest)
      const computation = COMPUTATIONS.get(bug === 'M-D' && comp === 'M-D' ? 'D-M' : comp)
      const condition = JUMPS.indexOf(bug === 'JLE' && jump === 'JLE' ? 'JLT' : jump)
      if (computation === undefined || destination < 0 || condition < 0) throw new Error('syntax')
      const lost = bug === 'dest and jump' && dest
      return `111${bits(computation, 7)}${bits(destination, 3)}${bits(lost ? 0 : condition, 3)}`
    })
  return { [`${stem}.hack`]: words.join('\n') }
}

test.each(['none', 'second edition'])('passes a right assembler: %s', async (bug) => {
  const verdicts = await verdictsOn(judgeAssembler, assembler(bug))
  expect(verdicts.filter(({ passed }) => !passed)).toEqual([])
  expect(verdicts.at(-1)?.feature).toBe('random programs')
})

test.each([
  ['14 bits', 'constant-wrong', /^@\d+$/],
  ['M-D', 'field-wrong', /M-D/],
  ['JLE', 'field-wrong', /JLE/],
  ['dest and jump', 'field-wrong', /=.*;/],
  ['KBD', 'symbol-wrong', /@KBD/],
  ['R15', 'symbol-wrong', /@R15/],
  ['address zero', 'symbol-wrong', /@(SP|R0)/],
  ['labels counted', 'label-wrong', /^@[A-Z]/],
  ['first variable', 'variable-wrong', /^@\w/],
  ['letter case', 'variable-wrong', /^@/],
  ['last line', 'word-count', /M=-1/],
  ['inline comments', 'tool-crashed', undefined],
  ['tabs', 'tool-crashed', undefined],
])('finds a planted bug, in a few lines: %s', async (bug, mistake, line) => {
  const [failure] = (await verdictsOn(judgeAssembler, assembler(bug))).slice(-1)
  expect(failure).toMatchObject({ passed: false, mistake })
  if (line) expect(blamedLine(failure)).toMatch(line)
  expect(failure.excerpts?.[0].text.trim().split('\n').length).toBeLessThan(4)
})

test("names the field, at the line of the user's own file", async () => {
  const files = { 'A.asm': '// note\n(L)\n@L\nD=M-D\n' }
  const programs = [{ name: 'A', path: 'A.asm', files }]
  expect(await verdictsOn(judgeAssembler, assembler('M-D'), { programs })).toMatchObject([
    { line: 4, message: 'In `D=M-D`, comp should be 000111, not 010011. Your word means `D=D-M`.' },
  ])
})

test('tries the last failure first', async () => {
  const verdicts = await verdictsOn(judgeAssembler, assembler('KBD'), { first: 'Predefined' })
  expect(verdicts).toMatchObject([{ program: 'Predefined', passed: false }])
})
