import { sourceFile } from '@nandpack/core'
import { compileJack } from '@nandpack/jack'
import { parseVm } from '@nandpack/vm'
import { main, sample } from '../jack/sample.ts'
import { parse } from '../jack/source.ts'
import { sourcesFor } from '../tool/outputs.ts'
import type { Files, Tool } from '../tool/tool.ts'
import { compare } from './compare.ts'
import { type Choice, isOddString } from './settle.ts'

const OPERATORS = [...'+-*/&|<>=']
const chains = OPERATORS.flatMap((first) =>
  OPERATORS.map((second) => `do Output.printInt(a ${first} b ${second} c);`),
)

/** Each function is named for the choice that it shows. */
const PROBE = sample(
  'Choices',
  '',
  main(
    '',
    `static int s; static Array t;
    function int next() { let s = s + 1; let t = t + 1; return s; }
    function void grouping() { var int a, b, c; let a = 45; let b = 14; let c = 3; ${chains.join(' ')} return; }
    function void order() {
      let t = Array.new(99);
      ${OPERATORS.map((operator) => `do Output.printInt(Main.next() ${operator} Main.next());`).join(' ')}
      do Screen.drawPixel(Main.next(), Main.next()); do Output.printInt(s + Main.next());
      let t[Main.next()] = Main.next(); let t[s] = Main.next(); do Output.printInt(t[Main.next()]);
      return;
    }
    function void conditions() {
      var int n; let n = 2;
      if (n) { do Output.printInt(1); }
      if (n) { do Output.printInt(2); } else { do Output.printInt(3); }
      while (n) { do Output.printInt(4); let n = 0; }
      return;
    }`,
  ),
)

const PROBED: Choice[] = ['grouping', 'order', 'conditions']

const known = new WeakMap<Tool, Promise<Choice[]>>()

/** The choices that a compiler may make otherwise than ours in these files. It is asked once. */
export async function choicesOf(tool: Tool, files: Files): Promise<Choice[]> {
  const choices = known.get(tool) ?? probe(tool)
  known.set(tool, choices)
  const classes = Object.entries(sourcesFor('compiler', files))
  const hasOddString = classes.some((file) => parse(...file).tree.tokens.some(isOddString))
  return hasOddString ? [...(await choices), 'strings'] : choices
}

async function probe(tool: Tool): Promise<Choice[]> {
  const { files } = await tool.run(PROBE)
  if (!files) return PROBED
  const ours = compileJack(sourceFile('Main.jack', PROBE.files['Main.jack']))
  const theirs = parseVm(sourceFile('Main.vm', files['Main.vm']))
  if (theirs.diagnostics.length > 0) return PROBED
  return PROBED.filter(
    (choice) => compare([ours], [theirs], { entry: `Main.${choice}` }).difference,
  )
}
