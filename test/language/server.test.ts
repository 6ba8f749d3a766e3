import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { eventually, jackMain } from '../cli/bin.ts'
import { editor, positionIn } from './editor.ts'

const BALL = 'class Ball { function void bounce() { return; } }'

test('diagnostics follow unsaved text and the disk, and each folder is a program', async () => {
  const { client, uri, open, codes, write } = await editor({
    'a/Main.jack': jackMain('do Ball.bounce();'),
    'a/Ball.jack': BALL,
    'b/Main.jack': jackMain('do Ball.bounce();'),
  })
  expect(await open('a/Main.jack')).toEqual([])
  expect(await open('b/Main.jack')).toMatchObject([
    {
      code: 'undefined-function',
      range: { start: { line: 2, character: 3 }, end: { line: 2, character: 14 } },
    },
  ])

  await open('a/Ball.jack', BALL.replace('bounce', 'roll'))
  await eventually(() => codes('a/Main.jack')).toEqual(['undefined-function'])
  await client.close(uri('a/Ball.jack'))
  await eventually(() => codes('a/Main.jack')).toEqual([])

  write('b/Ball.jack', BALL.replace('return;', 'return'))
  await eventually(() => codes('b/Main.jack')).toEqual([])
  await eventually(() => codes('b/Ball.jack')).toEqual(['jack-syntax'])
  await client.close(uri('b/Main.jack'))
  await eventually(() => codes('b/Ball.jack')).toEqual([])
  expect(await client.stop()).toBe(0)
})

const MODERN = {
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] } },
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
}

test('every request is answered, in UTF-16 positions, for text with CRLF', async () => {
  const text = jackMain('/* 🎈 */ do Ball.bounce(); do Math.max(1 + 2 * 3, 4);').replaceAll(
    '\n',
    '\r\n',
  )
  const ball = `/** <b>Round</b>, with a \`size\`. */ ${BALL}`
  const { client, uri, open, offered } = await editor(
    { 'my game/Main.jack': text, 'my game/Ball.jack': ball },
    MODERN,
  )
  const [main, other] = [uri('my game/Main.jack'), uri('my game/Ball.jack')]
  const [diagnostic] = await open('my game/Main.jack')
  const at = (marked: string) => positionIn(text, marked)
  const ask = (name: string, marked = '|class', more = {}) =>
    client.ask(name, main, at(marked), more)
  expect(diagnostic.range).toEqual({ start: at('|1 + 2'), end: at('* 3|') })

  expect(await ask('completion', 'Ball.|')).toMatchObject([{ label: 'bounce' }])
  expect(await ask('signatureHelp', ', |4')).toMatchObject({
    signatures: [{ parameters: [{ label: 'int x' }, { label: 'int y' }] }],
    activeParameter: 1,
  })
  expect((await ask('hover', 'B|all')).contents.value).toBe(
    '```jack\nclass Ball\n```\n\n\\<b\\>Round\\</b\\>, with a `size`.',
  )
  const range = { start: at('|bounce'), end: at('bounce|') }
  expect(await ask('references', '|bounce', { context: { includeDeclaration: false } })).toEqual([
    { uri: main, range },
  ])
  expect(await ask('documentHighlight', '|bounce')).toEqual([{ range }])
  expect(await ask('prepareRename', 'bou|nce')).toEqual(range)
  expect((await ask('rename', '|Ball', { newName: 'Puck' })).documentChanges).toMatchObject([
    { textDocument: { uri: other, version: null }, edits: [{ newText: 'Puck' }] },
    { textDocument: { uri: main, version: 1 }, edits: [{ range: { start: at('|Ball') } }] },
    { kind: 'rename', oldUri: other, newUri: uri('my game/Puck.jack') },
  ])
  await expect(ask('rename', '|Ball', { newName: 'Math' })).rejects.toThrow('already a class')
  expect(await ask('documentSymbol')).toMatchObject([
    { name: 'Main', children: [{ name: 'main' }] },
  ])
  expect(await client.request('workspace/symbol', { query: 'bnc' })).toMatchObject([
    { name: 'bounce', containerName: 'Ball', location: { uri: other } },
  ])
  const { data } = await ask('semanticTokens/full')
  const { tokenTypes } = offered.semanticTokensProvider?.legend ?? { tokenTypes: [] }
  const [comment, keyword] = [data.slice(25, 30), data.slice(30, 35)]
  expect(comment).toEqual([1, 0, 8, tokenTypes.indexOf('comment'), 0])
  expect(keyword).toEqual([0, 9, 2, tokenTypes.indexOf('keyword'), 0])
  const [fix] = await ask('codeAction', '|class', { range: diagnostic.range, context: {} })
  expect(fix.edit.documentChanges[0].edits).toMatchObject([
    { range: { start: at('|2 * 3') }, newText: '(' },
    { range: { start: at('* 3|') }, newText: ')' },
  ])
  const whole = { range: { start: at('|class'), end: at('return;|') } }
  expect(await ask('inlayHint', '|class', whole)).toMatchObject([
    { position: at('main() {|'), label: expect.stringMatching(/^\d+ words$/) },
  ])
  expect(
    await client.request('nandpack/lineCode', {
      textDocument: { uri: main },
      position: at('|return'),
    }),
  ).toEqual({
    commands: ['push constant 0', 'return'],
    assembly: expect.arrayContaining(['0;JMP']),
  })

  const [edited] = await client
    .change(main, '𝑥', { start: at('|4)'), end: at('4|)') })
    .then((all) => all.slice(-1))
  expect(edited).toMatchObject({
    code: 'jack-undeclared',
    range: { start: at('|4)'), end: at('4)|') },
  })

  const [place] = await ask('definition', 'Math.|max')
  const os = readFileSync(new URL(place.uri), 'utf8')
  expect(place.range.start).toEqual(positionIn(os, 'function int |max'))
  expect(await client.open(place.uri, os)).toEqual([])
  const [onward] = await client.ask('definition', place.uri, positionIn(os, 'Sys.|error'))
  expect(readFileSync(new URL(onward.uri), 'utf8')).toContain('class Sys')
})

test("a test folder uses the user's class above it, as it stands in the editor", async () => {
  const math = 'class Math { function int abs(int x) { return x; } }'
  const text = jackMain('do Math.abs(1);')
  const { client, uri, open, codes } = await editor({
    '12/Math.jack': math,
    '12/MathTest/Main.jack': text,
  })
  await open('12/MathTest/Main.jack')
  expect(
    await client.ask('definition', uri('12/MathTest/Main.jack'), positionIn(text, '|abs')),
  ).toMatchObject([{ uri: uri('12/Math.jack') }])
  await open('12/Math.jack', math.replace('int x', 'int x, int y'))
  await eventually(() => codes('12/MathTest/Main.jack')).toContain('argument-count')
})

test('text with no file, a file of another language, and flags', async () => {
  const { client, uri, open } = await editor({ 'Add.asm': 'D=Q' }, {}, '--strict')
  expect(await open('Add.asm')).toMatchObject([{ severity: 1 }])
  expect(await client.open('untitled:Untitled-1', 'push constant', 'hack-vm')).toHaveLength(1)
  const elseIf = jackMain('if (true) {} else if (false) {}')
  expect(await open('new/Main.jack', elseIf)).toMatchObject([{ code: 'jack-else-if', severity: 1 }])
  expect(await client.open('untitled:Untitled-2', jackMain(''), 'jack')).toEqual([])
  client.open(uri('notes.txt'), 'class', 'plaintext')
  expect(await client.ask('hover', uri('notes.txt'), { line: 0, character: 0 })).toBeNull()
  expect(client.messages).toEqual([])
})

test('as Neovim asks: a class takes its file along, and a fix is found from within its line', async () => {
  const capabilities = { workspace: { workspaceEdit: { resourceOperations: ['rename'] } } }
  const text = 'class Ball {\nfield int x\n}\n'
  const { client, uri, open } = await editor({ 'Ball.jack': text }, capabilities)
  await open('Ball.jack')
  const ask = (name: string, marked: string, more: object) =>
    client.ask(name, uri('Ball.jack'), positionIn(text, marked), more)
  expect(await ask('rename', '|Ball', { newName: 'Puck' })).toMatchObject({
    documentChanges: [{}, { kind: 'rename', newUri: uri('Puck.jack') }],
  })
  const range = { start: positionIn(text, '|x'), end: positionIn(text, '|x') }
  expect(await ask('codeAction', '|x', { range, context: {} })).toMatchObject([
    { title: 'Add `;`' },
  ])
  expect(await ask('formatting', '|x', { options: {} })).toEqual([])
  await client.change(uri('Ball.jack'), text.replace('x', 'x;'))
  expect(await ask('formatting', '|x', { options: {} })).toMatchObject([
    { newText: 'class Ball {\n    field int x;\n}\n' },
  ])
})
