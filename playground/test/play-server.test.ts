import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { scratchFolder } from '../../test/support/scratch-folder.ts'
import { BIN, eventually, startPlay, storing } from './page.ts'

/** With the path and headers exactly as given, which `fetch` would tidy. */
async function send(url: string, path: string, options = {}) {
  const sent = request(url, { path, ...options }).end()
  const [response] = await once(sent, 'response')
  onTestFinished(() => void response.destroy())
  let body = ''
  response.setEncoding('utf8').on('data', (chunk: string) => {
    body += chunk
  })
  const last = (event: string) =>
    JSON.parse(
      [...body.matchAll(new RegExp(`event: ${event}\ndata: (.*)\n`, 'g'))].at(-1)?.[1] ?? 'null',
    )
  return { status: response.statusCode, headers: response.headers, body: () => body, last }
}

const follow = (url: string, id: string) =>
  send(url, `/programs?${new URLSearchParams({ open: id })}`)

async function idsOf(url: string): Promise<string[]> {
  const stream = await follow(url, '')
  await eventually(() => stream.last('list')).not.toBeNull()
  return stream.last('list')
}

test("it gives out the programs' files and nothing else", async () => {
  const disk = scratchFolder({
    'mine/Good/Main.vm': storing(1),
    'mine/Good/notes.txt': 'private',
    'mine/Good/.Hidden.vm': 'private',
    'mine/.git/Main.vm': 'private',
    'mine/Linked/Main.vm': storing(2),
    'other/Main.vm': 'private',
    'diary.txt': 'private',
  })
  disk.link('mine/Linked/Diary.vm', disk.path('diary.txt'))
  const url = await startPlay(disk.path('mine'))
  expect(new URL(url).hostname).toBe('127.0.0.1')
  const [good, linked, ...rest] = await idsOf(url)
  expect([good, linked, rest]).toEqual([
    expect.stringMatching(/:mine\/Good$/),
    expect.stringMatching(/Linked$/),
    [],
  ])

  const streams = await Promise.all(
    [`${good}/../../other`, linked, good].map((id) => follow(url, id)),
  )
  await eventually(() => streams[2].last('folder')?.files).toEqual({ 'Main.vm': storing(1) })
  await eventually(() => streams[1].last('folder')?.diagnostics[0].code).toBe('link-not-served')
  expect(streams[0].last('folder')).toBeNull()
  for (const stream of streams) {
    expect(stream.body()).not.toContain('private')
    expect(stream.body()).not.toContain(disk.root)
    expect(stream.headers).not.toHaveProperty('access-control-allow-origin')
  }

  for (const path of [
    '/Good/notes.txt',
    '/../../package.json',
    '/assets/%2e%2e/%',
    disk.path('diary.txt'),
  ]) {
    expect((await send(url, path)).status).toBe(404)
  }
  expect((await send(url, '/programs', { headers: { host: 'elsewhere.test' } })).status).toBe(403)
  expect((await send(url, '/programs', { method: 'PUT' })).status).toBe(405)
})

test('assembly files are programs by themselves, and options reach the page', async () => {
  const disk = scratchFolder({
    'max/Max.asm': '@1',
    'max/MaxL.asm': '@2',
    'max/Max.tst': '',
    'os/Math.vm': '',
  })
  const url = await startPlay(disk.path('max'), '--optimize', 'size', '--os', disk.path('os'))
  const ids = await idsOf(url)
  expect(ids.map((id) => id.split(':')[1])).toEqual(['max/Max.asm', 'max/MaxL.asm'])
  const stream = await follow(url, ids[0])
  await eventually(() => stream.last('folder')).toEqual({
    files: { 'Max.asm': '@1', 'Max.tst': '' },
    options: { optimize: 'size', bootstrap: 'auto', os: 'folder' },
    osFiles: { 'Math.vm': '' },
  })
  disk.write('os/Math.vm', '// changed')
  await eventually(() => stream.last('folder').osFiles).toEqual({ 'Math.vm': '// changed' })
})

test('what a script names is given out from below the path, and from nowhere else', async () => {
  const named = ['lib/A.cmp', '../B.cmp', '../../C.cmp', '.hidden/D.cmp', 'lib/notes.txt']
  const script = `load lib/E.asm, ${named.map((path) => `compare-to "${path}"`).join(', ')};`
  const disk = scratchFolder({
    'mine/P/Main.vm': '',
    'mine/P/P.tst': script,
    'mine/P/lib/E.asm': '',
    'mine/P/lib/Unnamed.cmp': '',
    ...Object.fromEntries(named.map((path) => [`mine/P/${path}`, ''])),
  })
  const url = await startPlay(disk.path('mine'))
  const stream = await follow(url, (await idsOf(url))[0])
  await eventually(() => Object.keys(stream.last('folder')?.files ?? {}).sort()).toEqual([
    '../B.cmp',
    'Main.vm',
    'P.tst',
    'lib/A.cmp',
    'lib/E.asm',
  ])
})

test('a wrong path or port is refused in a line', async () => {
  const disk = scratchFolder()
  const { port } = new URL(await startPlay(disk.root))
  const play = (...args: string[]) => {
    const { status, stderr } = spawnSync(process.execPath, [BIN, 'play', ...args], {
      encoding: 'utf8',
      timeout: 30_000,
    })
    return [status, stderr]
  }
  expect(play(disk.path('nowhere'))).toEqual([
    2,
    expect.stringContaining('There is no file or folder'),
  ])
  expect(play(disk.root, '--port', '70000')).toEqual([
    2,
    expect.stringContaining('from 0 to 65535'),
  ])
  expect(play(disk.root, '--port', port)).toEqual([1, expect.stringContaining('already in use')])
})
