import { formatCommand } from '@nandpack/vm'
import { describe, expect, test } from 'vitest'
import { ARITHMETIC, CALLS } from '../translation/fixtures/programs.ts'
import { translate, translateToPieces } from '../translation/fixtures/textbook-translator.ts'
import { judgeTranslator } from './judge.ts'
import { randomCalls, randomCommands } from './random-program.ts'
import { isSound } from './sound.ts'
import { allSamples } from './suite.ts'

const RIGHT = 'signs are compared'

async function judge(write, request = {}) {
  let runs = 0
  const tool = {
    parallel: 1,
    async run({ name, files }) {
      runs++
      try {
        return { files: { [`${name}.asm`]: write(files) } }
      } catch ({ message }) {
        return { failure: { mistake: 'tool-crashed', message } }
      }
    },
  }
  const verdicts = []
  for await (const verdict of judgeTranslator(tool, request)) verdicts.push(verdict)
  return { verdicts, runs, failure: verdicts.find(({ passed }) => !passed) }
}

const withQuirks =
  (...quirks) =>
  (files) =>
    translate(files, RIGHT, ...quirks)

const linesShown = ({ excerpts }) =>
  excerpts
    .filter(({ title }) => title.endsWith('.vm'))
    .flatMap(({ text }) => text.trim().split('\n'))

describe('a planted bug is caught with no path given, and shrunk', () => {
  test.each([
    ['sub is reversed', 'value-wrong', 3],
    ['lt is gt', 'value-wrong', 3],
    ['true is 1', 'value-wrong', 3],
    ['comparison labels have no number', 'label-repeated', 6],
    ['indexes have one digit', 'value-wrong', 2],
    ['temp starts at 6', 'value-wrong', 2],
    ['pointer is dereferenced', 'pointer-wrong', 2],
    ['pop uses temp', 'temp-overwritten', 4],
    ['if-goto does not pop', 'stack-skew', 4],
    ['if-goto needs a positive', 'path-wrong', 5],
    ['if-goto needs -1', 'path-wrong', 12],
    ['locals are skipped', 'locals-not-zeroed', 3],
    ['last local is skipped', 'locals-not-zeroed', 3],
    ['locals are not allocated', 'locals-not-zeroed', 3],
    ['locals are above SP', 'locals-not-zeroed', 5],
    ['return leaves SP at ARG', 'stack-skew', 3],
    ['return leaves SP too high', 'stack-skew', 3],
    ['return swaps THIS and THAT', 'this-that-swapped', 12],
    ['return forgets THAT', 'pointer-wrong', 12],
    ['return address is read from ARG', 'return-address-wrong', 3],
    ['result is stored first', 'return-address-overwritten', 8],
    ['return uses temp', 'temp-overwritten', 10],
    ['call pushes four words', 'stack-skew', 3],
    ['call saves addresses', 'frame-wrong', 9],
    ['call swaps THIS and THAT', 'this-that-swapped', 10],
    ['ARG ignores nArgs', 'arg-wrong', 10],
    ['ARG ignores the frame', 'arg-wrong', 3],
    ['LCL is not set', 'lcl-wrong', 3],
    ['return address is dereferenced', 'return-address-wrong', 9],
    ['return labels have no number', 'label-repeated', 8],
    ['numbers restart in each file', 'label-repeated', 24],
    ['goto has no function', 'label-missing', 4],
    ['labels keep the callee', 'labels-shared', 8],
    ['labels have no function', 'labels-shared', 12],
    ['labels have only the file', 'labels-shared', 14],
    ['statics have no file', 'statics-shared', 14],
    ['statics have the first file', 'statics-shared', 14],
    ['statics have the function', 'value-wrong', 16],
    ['bootstrap jumps', 'bootstrap', 3],
    ['bootstrap leaves SP', 'bootstrap', 3],
    ['no bootstrap', 'bootstrap', 3],
  ])('%s', async (quirk, mistake, mostLines) => {
    const { failure } = await judge(withQuirks(quirk))
    expect(failure?.mistake).toBe(mistake)
    expect(linesShown(failure).length).toBeLessThanOrEqual(mostLines)
    expect(failure.excerpts.at(-1).title).toBe(`Your ${failure.program}.asm`)
  })

  test('a comparison that overflows, after all else has passed', async () => {
    const { verdicts, failure } = await judge(translate)
    expect(verdicts).toHaveLength(allSamples().length)
    expect(failure.mistake).toBe('comparison-overflow')
    expect(linesShown(failure)).toEqual(['push constant 20000', 'push constant 20000', 'neg', 'gt'])
  })

  test.each([
    ['not', 'not', 6],
    ['eq', 'pop argument', 4],
    ['push this', 'return', 3],
    ['call', 'if-goto', 11],
    ['call', 'pop that', 12],
  ])('one that shows only where `%s` comes before `%s`', async (first, second, mostLines) => {
    const is = (piece, text) => piece?.command && formatCommand(piece.command).startsWith(text)
    const { failure } = await judge((files) =>
      translateToPieces(files, RIGHT)
        .flatMap((piece, at, all) =>
          is(all[at - 1], first) && is(piece, second)
            ? ['@SP', 'A=M-1', 'M=!M', ...piece.lines]
            : piece.lines,
        )
        .join('\n'),
    )
    expect(linesShown(failure).length).toBeLessThanOrEqual(mostLines)
  })

  test('a comment that is read as a command', async () => {
    const uncomment = (text) => text.replace(/^\/\/ /gm, '')
    const { failure } = await judge((files) =>
      translate(
        Object.fromEntries(Object.entries(files).map(([name, text]) => [name, uncomment(text)])),
        RIGHT,
      ),
    )
    expect(failure.program).toBe('Layout')
  })

  test('output that is no assembly', async () => {
    const { failure } = await judge((files) => translate(files).replace('M=D+M', 'M=D+'))
    expect(failure).toMatchObject({ mistake: 'bad-assembly', line: 19, file: 'Constants.asm' })
  })
})

describe('a right translator passes', () => {
  test.each([
    [[]],
    [['shared routines', 'files in reverse']],
    [['lazy SP', 'opaque names']],
    [['callee sets LCL', 'upper case']],
    [['always boots']],
    [['always boots', 'shared routines', 'upper case']],
    [['always boots', 'routines come first', 'lazy SP']],
    [['always sets SP']],
  ])('%j', async (style) => {
    const { verdicts, failure, runs } = await judge(withQuirks(...style))
    expect(failure).toBeUndefined()
    expect([verdicts.length, runs]).toEqual([allSamples().length, allSamples().length])
  })

  test('since every program does only what the book defines', () => {
    const seeds = Array.from({ length: 20 }, (_, seed) => seed)
    const programs = [...allSamples(), ...seeds.map(randomCalls), ...seeds.map(randomCommands)]
    expect(programs.filter(({ files }) => !isSound(files)).map(({ name }) => name)).toEqual([])
  })
})

describe('a translator for project 7', () => {
  const OF_PROJECT_8 = /^(label|goto|if-goto|function|call|return).*/gm
  const ignoring = (files) =>
    translate({ 'A.vm': Object.values(files).join('').replace(OF_PROJECT_8, '') }, RIGHT)
  const refusing = (files) => {
    if (Object.values(files).join('').match(OF_PROJECT_8)) throw new Error('Unknown command')
    return ignoring(files)
  }

  test.each([ignoring, refusing])('is not told what it lacks', async (write) => {
    for (const first of [undefined, 'Branches', 'Overflow']) {
      const { verdicts, failure } = await judge(write, { first })
      expect(failure).toBeUndefined()
      expect(verdicts).toHaveLength(9)
      expect(verdicts.flatMap(({ note }) => note ?? []).join()).toMatch(/for project 7/)
    }
  })

  test('is told once it has begun project 8', async () => {
    const { failure } = await judge((files) =>
      Object.values(files).join('').includes('function')
        ? refusing(files)
        : translate(files, RIGHT),
    )
    expect(failure).toMatchObject({ program: 'Lone', mistake: 'tool-crashed' })
  })

  test('gets a verdict on every program when it is graded', async () => {
    const { verdicts } = await judge(ignoring, { exhaustive: true })
    expect(verdicts).toHaveLength(allSamples().length)
    expect(verdicts.filter(({ passed }) => passed)).toHaveLength(9)
  })
})

test("the user's programs are judged whole, each in turn", async () => {
  const programs = [
    { path: 'a/Sums', name: 'Sums', files: ARITHMETIC },
    { path: 'b/Calls', name: 'Calls', files: CALLS },
    { path: 'c/Bad', name: 'Bad', files: { 'Bad.vm': 'push nothing 1\n' } },
  ]
  const { verdicts, runs } = await judge(withQuirks('return forgets THAT', 'always boots'), {
    programs,
  })
  expect(verdicts.map(({ program, mistake }) => [program, mistake])).toEqual([
    ['a/Sums', null],
    ['b/Calls', 'pointer-wrong'],
    ['c/Bad', 'program-fault'],
  ])
  expect(runs).toBe(3)
})

test('a translator that never writes a bootstrap is told only that', async () => {
  const { verdicts } = await judge(withQuirks('no bootstrap'), { exhaustive: true })
  expect(verdicts.filter(({ passed }) => !passed).map(({ program }) => program)).toEqual([
    'Bootstrap',
  ])
})
