import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, watch } from 'node:fs'
import { formatHack } from '@nandpack/assembler'
import { compile } from '@nandpack/compiler'
import { describe, expect, test } from 'vitest'
import { folderTexts } from '../support/folder-texts.ts'
import { inRepository } from '../support/repository.ts'
import { scratchFolder } from '../support/scratch-folder.ts'

const BIN = inRepository('dist/cli/nandpack.cjs')

const FILES = Object.fromEntries(
  Array.from({ length: 12 }, (_, n) => [
    `C${n}.vm`,
    `function C${n}.f 1\n${`push constant ${n}\npop local 0\n`.repeat(100)}push local 0\nreturn\n`,
  ]),
)
const HACK = formatHack(compile(FILES))

function setUp() {
  const folder = scratchFolder()
  for (const [name, text] of Object.entries(FILES)) folder.write(`P/${name}`, text)
  const start = (out: string, prefix: string[] = []) => {
    const command = [
      ...prefix,
      process.execPath,
      BIN,
      'build',
      'P',
      '-o',
      out,
      '--cache-dir',
      'cache',
    ]
    const child = spawn(command[0], command.slice(1), { cwd: folder.root })
    let stderr = ''
    child.stderr.on('data', (data) => {
      stderr += data
    })
    return { child, done: once(child, 'close').then(([status]) => ({ status, stderr })) }
  }
  const hackIn = (out: string) => {
    const path = folder.path(`${out}/P.hack`)
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined
  }
  const expectCleanBuild = async () => {
    expect(await start('next').done).toEqual({ status: 0, stderr: '' })
    expect(hackIn('next')).toBe(HACK)
    expect(folderTexts(folder.path('P'))).toEqual(FILES)
  }
  return { ...folder, start, hackIn, expectCleanBuild }
}

test.each(['out', 'cache'])(
  'a build killed as it writes to %s leaves no part of a ROM',
  async (name) => {
    const { path, start, hackIn, expectCleanBuild } = setUp()
    mkdirSync(path(name))
    const { child, done } = start('out')
    const watcher = watch(path(name), () => child.kill('SIGKILL'))
    await done
    watcher.close()
    expect([undefined, HACK]).toContain(hackIn('out'))
    await expectCleanBuild()
  },
)

test('processes can share a cache', async () => {
  const { start, hackIn, expectCleanBuild } = setUp()
  const outs = ['a', 'b', 'b']
  for (const result of await Promise.all(outs.map((out) => start(out).done))) {
    expect(result).toEqual({ status: 0, stderr: '' })
  }
  expect(outs.map(hackIn)).toEqual([HACK, HACK, HACK])
  await expectCleanBuild()
})

describe.skipIf(process.platform === 'win32')('where writes fail part of the way', () => {
  const SMALL_DISK = ['sh', '-c', 'ulimit -f 4; exec "$@"', 'sh']

  test('the build says so, and leaves no stale or partial file', async () => {
    const { path, write, start, expectCleanBuild } = setUp()
    write('P/C0.vm', FILES['C1.vm'].replace('C1', 'C0'))
    expect((await start('out').done).status).toBe(0)
    write('P/C0.vm', FILES['C0.vm'])
    const { status, stderr } = await start('out', SMALL_DISK).done
    expect(status).toBe(1)
    expect(stderr).toContain('P.hack')
    expect(stderr).not.toMatch(/^\s+at /m)
    expect(readdirSync(path('out'))).toEqual([])
    await expectCleanBuild()
  })
})
