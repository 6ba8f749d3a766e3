import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
} from 'node:fs'
import { Random, randomClasses } from '@nandpack/check'
import { sourceFile } from '@nandpack/core'
import { readJack } from '@nandpack/jack'
import { formatJack } from '@nandpack/language'
import { expect, test } from 'vitest'
import { workspace } from '../cli/bin.ts'
import { COURSE_DIR, courseFile } from '../support/course.ts'

const SEEDS = Number(process.env.FORMAT_SEEDS ?? 200)

const read = (text: string) => readJack(sourceFile('Main.jack', text))

/** All that formatting must keep. */
function substanceOf(text: string) {
  const { resolved, module } = read(text)
  return JSON.stringify({
    commands: module.commands.map(({ line, column, ...command }) => command),
    tokens: resolved.tree.tokens.map((token) => token.text),
    comments: resolved.tree.tokens.flatMap(({ comments }) =>
      comments.map((comment) => comment.text.replace(/^[ \t]+|[ \t]+$/gm, '')),
    ),
  })
}

function expectSound(text: string, name: string) {
  const formatted = formatJack(text) as string
  expect(formatted, name).toBeTypeOf('string')
  expect(formatJack(formatted), name).toBe(formatted)
  expect(substanceOf(formatted), name).toBe(substanceOf(text))
}

const BLANKS = [' ', '\t', '\n', '\n', '\n\n\n', '\n\t  ', '\u00a0']
const COMMENTS = [
  ...[
    '// a } \n',
    '//\n',
    ' // é 🎮\n\n',
    '/* b */',
    '/**/',
    '/** c\n * d\n  */',
    '/* e\n\n\tf */',
  ],
  ...['/***\n***/', '\n  // g\n  // h\n', '/*\n *\n***\n*/'],
]

function scattered(text: string, random: Random) {
  const [blanks, comments] = [random.pick([0.02, 0.2, 0.6]), random.pick([0, 0.03, 0.3])]
  const { tokens } = read(text).resolved.tree
  const pieces = tokens.map((token, index) => {
    let gap = token.line > tokens[index - 1]?.line && random.chance(0.7) ? '\n' : ' '
    while (random.chance(blanks)) gap += random.pick(BLANKS)
    while (random.chance(comments)) gap += random.pick(COMMENTS)
    return gap + token.text
  })
  return pieces.join('').replaceAll('\n', random.pick(['\n', '\r\n', '\r']))
}

test('is idempotent and changes only blanks, on random programs in random layouts', () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = new Random(seed)
    const setting = {
      random,
      input: () => 'Out.read("a  // b")',
      table: 3000,
      items: 'Array.new(8)',
    }
    const text = randomClasses(setting, ['Main'])['Main.jack']
    expect(read(text).module.commands).not.toEqual([])
    expectSound(scattered(text, random), `seed ${seed}`)
  }
}, 600_000)

test.skipIf(!COURSE_DIR)("does the same for the course's files", () => {
  const all = readdirSync(COURSE_DIR, { recursive: true, encoding: 'utf8' })
  const names = all.filter((name) => name.endsWith('.jack'))
  expect(names).not.toEqual([])
  for (const name of names) expectSound(courseFile(name), name)
})

const UNTIDY = 'class Main {\nfield int x ;\n}'
const TIDY = 'class Main {\n    field int x;\n}\n'

test('the command formats a tree, and --check only lists', () => {
  const { nandpack, read } = workspace({ 'a/Main.jack': UNTIDY, 'a/b/Main.jack': TIDY })
  expect(nandpack('format', '--check', '.')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^a.Main.jack\n2 files: 1 to format, 1 already formatted\n$/),
  })
  expect(read('a/Main.jack')).toBe(UNTIDY)
  expect(nandpack('format', '.', 'a', '--json').records.map(({ status }) => status)).toEqual([
    'changed',
    'unchanged',
  ])
  expect(read('a/Main.jack')).toBe(TIDY)
  expect(nandpack('format', '--check', '.').status).toBe(0)
})

test('the command says why it leaves a file alone, and goes on', () => {
  const broken = 'class Bad {\nfield int x\n}'
  const { nandpack, read } = workspace({ 'Bad.jack': broken, 'Main.jack': UNTIDY })
  expect(nandpack('format', '.')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Bad.jack:2:12'),
  })
  expect([read('Bad.jack'), read('Main.jack')]).toEqual([broken, TIDY])
})

test('the command keeps encodings', () => {
  const encoders = {
    'Latin.jack': (text: string) => Buffer.from(text, 'latin1'),
    'Marked.jack': (text: string) => Buffer.from(`\uFEFF${text}`),
    'Mixed.jack': (text: string) => Buffer.from(`\xEF\xBB\xBF${text}`, 'latin1'),
    'Little.jack': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    'Big.jack': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  }
  const heading = '// caf\xE9\x85\xA0\n'
  const { nandpack, write, path } = workspace()
  for (const [name, encode] of Object.entries(encoders)) write(name, encode(heading + UNTIDY))
  expect(nandpack('format', '.').status).toBe(0)
  for (const [name, encode] of Object.entries(encoders)) {
    expect(readFileSync(path(name)), name).toEqual(encode(heading + TIDY))
  }
})

test.skipIf(process.platform === 'win32')('the command keeps links and permissions', () => {
  const { nandpack, link, path, read } = workspace({ 'real/Main.jack': UNTIDY })
  link('game/Main.jack', '../real/Main.jack')
  chmodSync(path('real/Main.jack'), 0o600)
  nandpack('format', 'game')
  expect(read('real/Main.jack')).toBe(TIDY)
  expect(lstatSync(path('game/Main.jack')).isSymbolicLink()).toBe(true)
  expect(statSync(path('real/Main.jack')).mode & 0o777).toBe(0o600)
})

test('the command keeps a hard link', () => {
  const { nandpack, path, read } = workspace({ 'game/Main.jack': UNTIDY })
  linkSync(path('game/Main.jack'), path('Shared.jack'))
  nandpack('format', 'game')
  expect(read('Shared.jack')).toBe(TIDY)
})

test.runIf(process.getuid?.() === 0)("as root, the command keeps a file's owner", () => {
  const { nandpack, path, read } = workspace({ 'game/Main.jack': UNTIDY })
  chownSync(path('game/Main.jack'), 1234, 1234)
  nandpack('format', 'game')
  expect([read('game/Main.jack'), statSync(path('game/Main.jack')).uid]).toEqual([TIDY, 1234])
})
