import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { COURSE_DIR } from '../support/course.ts'
import { gifFrames } from '../support/gif-frames.ts'
import { hastySys } from '../support/hasty-sys.ts'
import { jackMain, storing, workspace } from './bin.ts'

test.skipIf(!COURSE_DIR)("the course's Pong is a page of at most 20 kB gzipped", () => {
  const { nandpack, read } = workspace()
  expect(nandpack('build', join(COURSE_DIR, '11/Pong'), '--html').status).toBe(0)
  expect(gzipSync(read('build/Pong.html')).length).toBeLessThanOrEqual(20_000)
})

test('the page holds no sources, goes with its build, and replaces no other file', () => {
  const { nandpack, read, write, list } = workspace({
    'Game/Main.jack': jackMain('var int secretName; let secretName = 1; // secret comment'),
  })
  expect(nandpack('build', 'Game', '--html').status).toBe(0)
  expect(read('build/Game.html')).not.toMatch(/secret|Main\./)
  nandpack('build', 'Game')
  expect(list('build')).not.toContain('Game.html')
  write('build/Game.html', 'mine')
  expect(nandpack('build', 'Game', '--html').status).toBe(1)
  expect(read('build/Game.html')).toBe('mine')
  expect(nandpack('build', 'Game', '--html', '--letters', 'lower').stderr).toContain('upper, typed')
})

test('a program that does not fit the ROM gets its page, and a warning for a .hack', () => {
  const { nandpack } = workspace({ 'Big/Main.vm': storing(2).repeat(9000) })
  const { status, records } = nandpack('build', 'Big', '--html', '--optimize', 'none', '--json')
  expect(status).toBe(0)
  expect(records[0].outputs.map((path: string) => path.slice(6))).toEqual(['Big.asm', 'Big.html'])
  expect(records[0].diagnostics).toMatchObject([{ code: 'rom-overflow', severity: 'warning' }])
})

const BLINK = jackMain(`var Array screen; let screen = 16384;
  let screen[0] = 1; do Sys.wait(200); let screen[0] = 2; do Sys.wait(400); let screen[0] = 4;`)

test.each([
  ['the bundled wait', {}],
  ['a wait that is too quick', { 'Blink/Sys.jack': hastySys(50) }],
])('--gif records in real time with %s, and changes no result', (_, files) => {
  const { nandpack, path } = workspace({ 'Blink/Main.jack': BLINK, ...files })
  const cyclesOf = (...args: string[]) =>
    nandpack('run', 'Blink', '--json', ...args).records[0].cycles
  expect(cyclesOf('--gif', 'a.gif', '--cycles', '50k')).toBe(50_000)
  expect(cyclesOf('--gif', 'a.gif')).toBe(cyclesOf())
  const frames = gifFrames(readFileSync(path('a.gif')))
  expect(frames.map(({ pixels }) => pixels.indexOf(1))).toEqual([0, 1, 2])
  for (const [index, ms] of [200, 400, 1000].entries())
    expect(Math.abs(frames[index].ms - ms)).toBeLessThanOrEqual(20)
})

test('--gif replaces no GIF but our own', () => {
  const { nandpack, read } = workspace({ 'A/Main.vm': storing(1), 'cat.gif': 'GIF89a cat' })
  expect(nandpack('run', 'A', '--gif', 'cat.gif').status).toBe(1)
  expect(read('cat.gif')).toBe('GIF89a cat')
})
