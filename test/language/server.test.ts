import { expect, test } from 'vitest'
import { eventually, jackMain } from '../cli/bin.ts'
import { editor } from './editor.ts'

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
