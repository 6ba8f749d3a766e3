import { realpathSync } from 'node:fs'
import { normalizePath } from 'vite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../support/scratch-folder.ts'
import { startDevServer } from './dev-server.ts'
import { eventually, programFiles, returning, SYS } from './project.ts'

const PRIVATE = `// private text\n${returning(1)}`

async function serve(main = '', options = {}) {
  const folder = scratchFolder({
    'app/main.js': main,
    ...programFiles('app/Open', 1),
    'app/NeedsOs/Sys.vm': SYS,
    'app/Denied/Main.hidden.vm': PRIVATE,
    'app/.env': PRIVATE,
    'outside/Main.vm': PRIVATE,
  })
  folder.link('app/LinkedFolder', folder.path('outside'))
  folder.link('app/LinkedFile/Main.vm', folder.path('outside/Main.vm'))
  folder.link('app/LinkedEnv/Main.vm', folder.path('app/.env'))
  const fs = { allow: [folder.path('app')], deny: ['.env', '*.hidden.vm'] }
  const { url, server } = await startDevServer(folder.path('app'), { server: { fs } }, options)
  const get = async (path: string) => (await fetch(new URL(path, url))).text()
  return { ...folder, get, server }
}

test('the dev server gives out no file that server.fs denies', async () => {
  const { get, path } = await serve()
  const fsUrl = (name: string) => `/@fs/${normalizePath(path(name)).replace(/^\//, '')}`
  expect(await get('/Open')).toContain('push constant 1')
  for (const url of [
    fsUrl('outside'),
    `${fsUrl('outside')}?optimize=none`,
    `${fsUrl('outside/Main.vm')}?import`,
    `${fsUrl('outside/Main.vm')}?import&program`,
    fsUrl('app/LinkedFolder'),
    `/@id/${path('outside')}`,
    '/LinkedFolder',
    '/LinkedFile',
    '/LinkedEnv',
    '/Denied',
    '/NeedsOs?os=../outside',
    '/NeedsOs?os=LinkedFolder',
    `/NeedsOs?os=${path('outside')}`,
  ]) {
    expect(await get(url), url).not.toContain('private text')
  }
  // Vite's own static server follows this link. We add nothing to that.
  expect(await get('/LinkedFile/Main.vm?import')).not.toContain('export')
  expect(await get('/Denied')).toContain('not-served')
})

test.each(['outside', 'outside?optimize=none', 'outside/Main.vm', 'C# 1.0'])(
  'as in Vite, %s is allowed once an allowed module imports it',
  async (name) => {
    const { get, write } = await serve(`import '../${name}'`)
    write('C# 1.0/Main.vm', PRIVATE)
    const url = /import "(.*?)"/.exec(await get('/main.js'))?.[1] as string
    expect(await get(url)).toContain('private text')
  },
)

test("the plugin's own os folder is allowed", async () => {
  const { get } = await serve('', { os: '../outside' })
  expect(await get('/NeedsOs')).toContain('private text')
})

test('a denied file that is added later stays private', async () => {
  const { get, write } = await serve()
  await get('/Open')
  write('app/Open/More.hidden.vm', PRIVATE.replace('Main', 'More'))
  await eventually(() => get('/Open')).toContain('not-served')
  expect(await get('/Open')).not.toContain('private text')
})

test('server-side code is not subject to the rules, and sees each save', async () => {
  const { server, write } = await serve("export { default } from './LinkedFile'")
  const text = async () => (await server.ssrLoadModule('/main.js')).default.files['Main.vm']
  expect(await text()).toBe(PRIVATE)
  write('outside/Main.vm', returning(2))
  await eventually(text).toBe(returning(2))
})

test("on a mapped drive, programs are served under the drive's letter", async () => {
  const { get, link, write } = await serve("import './Open'\nimport './NeedsOs?os=./os'")
  write('app/os/Real.txt', returning(2))
  link('app/os/Main.vm', 'Real.txt')
  // What Windows answers there. Vite turns that back into the letter, and knows nothing else.
  const { native } = realpathSync
  const onShare = (path) => `\\\\server\\share${native(path)}`
  const spy = vi.spyOn(realpathSync, 'native').mockImplementation(onShare)
  onTestFinished(() => spy.mockRestore())
  const [open, needsOs] = (await get('/main.js')).match(/(?<=import ").*?(?=")/g) ?? []
  expect(open).toBe('/Open')
  expect(await get(open)).toContain('push constant 1')
  expect(await get(needsOs)).toContain('push constant 2')
})
