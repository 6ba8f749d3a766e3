import { sourceFile } from '@nandpack/core'
import { compileJack } from '@nandpack/jack'
import { expect, test } from 'vitest'
import { samples as analyzerSamples } from '../analyzer/suite.ts'
import { blamedLine, verdictsOn } from '../tool/fixtures/verdicts.ts'
import { textbookCompiler } from './fixtures/textbook-compiler.ts'
import { judgeCompiler } from './judge.ts'
import { samples } from './suite.ts'

test("our programs have nothing that the course's compiler refuses", () => {
  for (const { name, files } of [...samples(), ...analyzerSamples()]) {
    const modules = Object.entries(files).map((file) => compileJack(sourceFile(...file)))
    expect(
      modules.flatMap(({ diagnostics, refusals = [] }) => [...diagnostics, ...refusals]),
      name,
    ).toEqual([])
  }
})

const OPEN = `class Main {
  static int s;
  static Array t;
  function int next() { let s = s + 1; return s; }
  function void main() {
    var int n;
    let t = Array.new(20);
    do Output.printInt(20 - 5 - 2 *
      3);
    let t[Main.next()] = Main.next() - s + Main.next();
    while (Main.next() < (Main.next() + 9 - s)) { let n = n + 2; }
    if (n + 2) { do Output.printInt(t[1]); }
    let n = ~n;
    do Output.printString("[\\]");
    do Output.printInt(n);
    return;
  }
}`
const programs = [{ name: 'Open', path: 'Open', files: { 'Main.jack': OPEN } }]

test.each([
  [[]],
  [['precedence', 'value first', 'fields reversed']],
  [['right to left', 'right operand first', 'roomy']],
])('passes a right compiler with the choices %j', async (choices) => {
  const compiler = textbookCompiler(...choices)
  const verdicts = await verdictsOn(judgeCompiler, compiler)
  expect(verdicts.filter(({ passed }) => !passed)).toEqual([])
  expect(verdicts.at(-1)?.feature).toBe('random programs')
  expect(await verdictsOn(judgeCompiler, compiler, { programs })).toMatchObject([{ passed: true }])
})

test("blames the user's line that made a wrong value, not the one that shows it", async () => {
  const compiler = textbookCompiler('precedence', 'value first', '~ as -')
  const [verdict] = await verdictsOn(judgeCompiler, compiler, { programs })
  expect(verdict).toMatchObject({ mistake: 'value-wrong', file: 'Main.jack', line: 13 })
  expect(verdict.excerpts?.map(({ text }) => text)).toEqual([
    OPEN,
    'push local 0\nneg\npop local 0\n',
  ])
})

test.each([
  ['objects a word short', 'object-too-small', /^constructor/],
  ['true as 1', 'true-wrong', /true/],
  ['true as -1 literally', 'output-invalid', /^function/],
  ['pointer set too early', 'array-target-lost', /] = .*\[/],
  ['address kept in temp', 'value-wrong', /] = Main\.fill/],
  ['> as <', 'value-wrong', />/],
  ['~ as -', 'value-wrong', /~/],
  ['two terms at most', 'value-wrong', /\d [-+*] \d+ [-+*] \d/],
  ['strings trimmed', 'value-wrong', /" Two/],
  ['strings a character short', 'code-faults', /printString/],
  ['declarations counted, not locals', 'code-faults', /^(let|do)/],
  ['void returns nothing', 'code-faults', /^return;/],
  ['do keeps its value', 'code-faults', /^(do|while|let)/],
  ['while runs once', 'flow-wrong', /^while/],
  ['then runs into else', 'flow-wrong', /^if/],
  ['labels numbered late', 'output-invalid', /^function/],
  ['statics as fields', 'code-faults', /count|other|total/],
  ['fields hide arguments', 'value-wrong', /\bx\b/],
  ['arguments of a method from 0', 'value-wrong', /\bd[xy]\b/],
  ['this not set', 'code-faults', /\b[xyz]\b/],
  ['object not counted', 'call-wrong', /\b[pq]\./],
  ["the variable's name as class", 'call-wrong', /\b[pq]\./],
  ['no this for a bare call', 'call-wrong', /count\(/],
])('finds a planted bug, at its line: %s', async (bug, mistake, line) => {
  const [failure] = (await verdictsOn(judgeCompiler, textbookCompiler(bug))).slice(-1)
  expect(failure).toMatchObject({ passed: false, mistake })
  expect(blamedLine(failure)).toMatch(line)
})
