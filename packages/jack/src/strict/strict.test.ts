/** Each verdict here is that of the course's compiler, version 2.5. */
import { sourceFile } from '@nandpack/core'
import { expect, test } from 'vitest'
import { compileJack } from '../index.ts'

function isRefused(text, file = 'Main.jack') {
  const { diagnostics, refusals } = compileJack(sourceFile(file, text))
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([])
  return refusals.length > 0
}
const inMethod = (body) =>
  `class Main { method void m(int i, char c, boolean b, Array a) { ${body} } }`
const nested = (depth) => `let i = ${'('.repeat(depth)}1${')'.repeat(depth)};`

test.each([
  'let i = true;',
  'let i = c;',
  'let c = 1 + i;',
  'let b = c;',
  'let i = null;',
  'let i = "s";',
  'if (b & i) {}',
  'if (i = -c) {}',
  'if (true | false) {}',
  'if (b = 1) {}',
  'if (this = null) {}',
  'let a = "s" + a;',
  'let a[null] = 1;',
  'do Output.printInt(i + c);',
  'if (b) {} else if (b) {}',
  'return 1;',
  '\u00a0let i = 1;',
  nested(100),
])('case %# is refused', (body) => {
  expect(isRefused(inMethod(`${body} return;`))).toBe(true)
})

test.each([
  'let i = (true);',
  'let c = 65;',
  'let b = i;',
  'let i = a;',
  'let a = true;',
  'if (b & (i)) {}',
  'if (1 = b) {}',
  'if (true | b) {}',
  'if (a = null) {}',
  'let a[b] = "s";',
  'let i = 1.5;',
  '// \u00a0\n',
  nested(99),
])('case %# is taken', (body) => {
  expect(isRefused(inMethod(`${body} return;`))).toBe(false)
})

test.each([
  ['', true],
  ['while (true) {}', true],
  ['if (b) { return; }', true],
  ['return; if (b) {}', true],
  ['if (b) { return; } else {}', true],
  ['if (b) { return; } else { return; }', false],
  ['while (b) { return; }', false],
  ['return; let i = 1;', false],
])('for the end of %j, refusal is %s', (body, verdict) => {
  expect(isRefused(inMethod(body))).toBe(verdict)
})

test("a constructor gives its own class's `this`, and a class has its file's name", () => {
  expect(isRefused('class Main { constructor Main new() { return this; } }')).toBe(false)
  expect(isRefused('class Main { constructor Main new() { return null; } }')).toBe(true)
  expect(isRefused('class Main { constructor int new() { return this; } }')).toBe(true)
  expect(isRefused('class Main {}', 'main.jack')).toBe(true)
  expect(isRefused('class Main {}', 'Main.old.jack')).toBe(false)
})
