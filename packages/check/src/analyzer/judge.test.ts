import { expect, test } from 'vitest'
import { parse } from '../jack/source.ts'
import { blamedLine, verdictsOn } from '../tool/fixtures/verdicts.ts'
import { type Piece, tokensXml, treeXml } from './expected-xml.ts'
import { judgeAnalyzer } from './judge.ts'

type Change = (text: string) => string

const same: Change = (text) => text
const textOf = (pieces: Piece[]) => pieces.map(({ xml }) => xml).join('\n')

/** test/conformance holds the unchanged XML to the course's own files. */
const analyzer =
  (changeXml: Change, changeJack = same) =>
  (stem: string, text: string) => {
    const { tree, reporter } = parse(`${stem}.jack`, changeJack(text))
    if (reporter.hasErrors) throw new Error('syntax')
    return {
      [`${stem}T.xml`]: changeXml(textOf(tokensXml(tree))),
      [`${stem}.xml`]: changeXml(textOf(treeXml(tree))),
    }
  }

const replacing =
  (pattern: RegExp, by: string): Change =>
  (text) =>
    text.replace(pattern, by)

test.each([
  ['no white space', replacing(/\s/g, '')],
  ['indented, with Windows line ends', replacing(/\n/g, '\r\n\t  ')],
])('passes a right analyzer: %s', async (_, change) => {
  const verdicts = await verdictsOn(judgeAnalyzer, analyzer(change))
  expect(verdicts.filter(({ passed }) => !passed)).toEqual([])
  expect(verdicts.at(-1)?.feature).toBe('random programs')
})

test.each([
  ['< not escaped', replacing(/&lt;/g, '<'), 'token-wrong', /</],
  ['& not escaped', replacing(/&amp;/g, '&'), 'token-wrong', /&/],
  ['quotes kept', replacing(/<stringConstant> /g, '$&"'), 'token-wrong', /"/],
  [
    'null as a name',
    replacing(/keyword> null <\/keyword/g, 'identifier> null </identifier'),
    'token-wrong',
    /null/,
  ],
  [
    'a keyword as a prefix',
    replacing(/<identifier> do(\w+)/g, '<keyword> do </keyword><identifier> $1'),
    'token-wrong',
    /done/,
  ],
  ['the tag of numbers', replacing(/integerConstant/g, 'intConstant'), 'node-wrong', /\d/],
  [
    'no empty parameter list',
    replacing(/<parameterList>\n<\/parameterList>/g, ''),
    'node-wrong',
    /main\(\)/,
  ],
  [
    'no empty expression list',
    replacing(/<expressionList>\n<\/expressionList>/g, ''),
    'node-wrong',
    /\(\);/,
  ],
  ['no empty statements', replacing(/<statements>\n<\/statements>/g, ''), 'node-wrong', /}/],
  [
    'no term under a unary',
    replacing(/(~ <\/symbol>\n)<term>\n(.*\n)<\/term>/g, '$1$2'),
    'node-wrong',
    /~/,
  ],
  ['a term around the call of do', replacing(/ do <\/keyword>/g, '$&<term>'), 'node-wrong', /^do /],
  ['else outside its if', replacing(/<keyword> else/g, '</ifStatement>$&'), 'node-wrong', /else/],
])('finds a planted bug: %s', async (_, change, mistake, line) => {
  const [failure] = (await verdictsOn(judgeAnalyzer, analyzer(change))).slice(-1)
  expect(failure).toMatchObject({ passed: false, mistake })
  expect(blamedLine(failure)).toMatch(line)
  expect(failure.excerpts?.[0].text.split('\n').length).toBeLessThan(14)
})

test.each([
  ['// in a string', replacing(/(?<=printString.*)\/\/.*/g, '')],
  ['a greedy comment', replacing(/\/\*.*\*\//g, '')],
])('finds a planted bug of a tokenizer: %s', async (_, change) => {
  expect((await verdictsOn(judgeAnalyzer, analyzer(same, change))).at(-1)?.passed).toBe(false)
})

test('a tokenizer alone is told that its tokens are right, and does not pass', async () => {
  const verdicts = await verdictsOn(judgeAnalyzer, (stem, text) => ({
    [`${stem}T.xml`]: analyzer(same)(stem, text)[`${stem}T.xml`],
  }))
  expect(verdicts[0]).toMatchObject({ passed: true, feature: expect.stringMatching(/tokens only/) })
  expect(verdicts.filter(({ passed }) => !passed)).toMatchObject([{ mistake: 'tree-missing' }])
})
