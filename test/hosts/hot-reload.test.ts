import { linkSync, renameSync } from 'node:fs'
import { setTimeout as pause } from 'node:timers/promises'
import type { Browser } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { launchChromium, withoutChromium } from '../support/chromium.ts'
import { startDevServer } from './dev-server.ts'
import { CALLS_EXTRA, eventually, programFiles, project, returning, SYS } from './project.ts'

const WITH_HARNESS = `
import { createHarness } from 'nandpack'
import prog from 'PROGRAM'
const harness = createHarness(prog)
const first = prog
const run = (machine) => (machine.run({ cycles: 10000 }).reason === 'halt' ? machine.peek(5) : 'fault')
window.results = [run(harness)]
window.files = () => Object.keys(prog.files)
window.fromOldImport = () => run(createHarness(first))
harness.onReload(() => results.push(run(harness)))`

describe.skipIf(withoutChromium)('hot reload in Chromium', () => {
  let browser: Browser
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser?.close())

  async function open(
    specifier = './P',
    files = programFiles('app/P', 1),
    main = WITH_HARNESS,
    links: Record<string, string> = {},
  ) {
    const folder = project({
      'app/index.html': '<script type="module" src="/main.js"></script>',
      'app/main.js': main.replaceAll('PROGRAM', specifier),
      ...files,
    })
    for (const [name, target] of Object.entries(links)) folder.link(name, target)
    // Bundled ahead, as an installed package would be.
    const { url } = await startDevServer(folder.path('app'), {
      optimizeDeps: { include: ['nandpack'] },
      resolve: { alias: { '@games': folder.path('games') } },
    })
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    await page.addInitScript('sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1')
    await page.goto(url)
    // The page may be reloading.
    const read = (expression: string) => page.evaluate(expression).catch(() => undefined)
    return {
      ...folder,
      read,
      shows: (value: unknown) => eventually(() => read('results.at(-1)')).toBe(value),
      overlay: () => read("document.querySelector('vite-error-overlay')?.shadowRoot.textContent"),
      loads: () => read('Number(sessionStorage.loads)'),
    }
  }

  test('edited, added, renamed and deleted files take effect with no reload', async () => {
    const { write, remove, path, shows, read, loads } = await open()
    await shows(1)
    write('app/P/Main.vm', returning(2))
    await shows(2)
    write('app/P/Main.vm', CALLS_EXTRA)
    await shows('fault')
    write('app/P/Extra.vm', returning(3, 'Extra.value'))
    await shows(3)
    renameSync(path('app/P/Extra.vm'), path('app/P/More.vm'))
    write('app/P/P.tst', '')
    await eventually(() => read('files()')).toEqual(['Main.vm', 'More.vm', 'P.tst', 'Sys.vm'])
    expect(await read('fromOldImport()')).toBe(3)
    remove('app/P/More.vm')
    await shows('fault')
    expect(await loads()).toBe(1)
  })

  test('an error shows the overlay at its line, and the next save recovers', async () => {
    const { write, shows, read, overlay, loads } = await open()
    await shows(1)
    write('app/P/Main.vm', 'function Main.value 0\npop constant 1\nreturn\n')
    await eventually(overlay).toMatch(/P\/Main\.vm:2:\d+[\s\S]*pop constant 1/)
    expect(await read('results')).toEqual([1])
    write('app/P/Main.vm', returning(2))
    await shows(2)
    expect(await overlay()).toBeUndefined()
    expect(await loads()).toBe(1)
  })

  test('a program that is no longer imported can be deleted, with no overlay', async () => {
    const files = { ...programFiles('app/P', 1), ...programFiles('app/Old', 1) }
    const { write, remove, shows, overlay, loads } = await open(
      './P',
      files,
      `import './Old'${WITH_HARNESS}`,
    )
    await shows(1)
    write('app/main.js', WITH_HARNESS.replace('PROGRAM', './P'))
    await eventually(loads).toBe(2)
    await shows(1)
    remove('app/Old')
    // An overlay would come within this time, and no event says that none has.
    await pause(500)
    expect(await overlay()).toBeUndefined()
  })

  test('a page that starts with an error runs once it is mended', async () => {
    const files = { ...programFiles('app/P', 1), 'app/P/Main.vm': 'nonsense' }
    const { write, shows, overlay } = await open('./P', files)
    await eventually(overlay).toMatch(/Main\.vm:1:1/)
    write('app/P/Main.vm', returning(2))
    await shows(2)
  })

  test('the last of several quick saves wins, in place or by rename', async () => {
    const { write, path, shows, loads } = await open()
    await shows(1)
    for (const gap of [0, 2, 10, 25, 40]) {
      write('app/P/Main.vm', returning(100 + gap))
      await pause(gap)
      write('app/P/.Main.vm.swp', returning(200 + gap))
      renameSync(path('app/P/.Main.vm.swp'), path('app/P/Main.vm'))
      await pause(gap)
      write('app/P/Main.vm', '')
      write('app/P/Main.vm', returning(300 + gap))
      await shows(300 + gap)
    }
    expect(await loads()).toBe(1)
  })

  test('a checkout that replaces every file gives one new program, and none between', async () => {
    const { write, remove, shows, read } = await open()
    await shows(1)
    remove('app/P/Main.vm')
    remove('app/P/Sys.vm')
    write('app/P/Main.vm', CALLS_EXTRA)
    write('app/P/Extra.vm', returning(2, 'Extra.value'))
    write('app/P/Sys.vm', SYS.replace('pop', 'neg\npop'))
    await shows(-2)
    expect(await read('results')).toEqual([1, -2])
  })

  test('a folder outside the root, by an alias, survives being deleted and restored', async () => {
    const files = programFiles('games/C# 1.0 é', 1)
    const { write, remove, shows, overlay, loads } = await open('@games/C# 1.0 é', files)
    await shows(1)
    remove('games')
    await eventually(overlay).toMatch(/no such file/)
    for (const [name, text] of Object.entries(programFiles('games/C# 1.0 é', 2))) write(name, text)
    await shows(2)
    write('games/C# 1.0 é/Main.vm', returning(3))
    await shows(3)
    expect(await loads()).toBe(1)
  })

  test('a single file with a query follows that file and its os folder', async () => {
    const files = { ...programFiles('app/P', 1), 'app/my os/Main.vm': returning(5) }
    const { write, shows, loads } = await open('./P/Sys.vm?os=./my os', files)
    await shows(5)
    write('app/my os/Main.vm', returning(6))
    await shows(6)
    write('app/P/Sys.vm', files['app/P/Sys.vm'].replace('pop', 'neg\npop'))
    await shows(-6)
    expect(await loads()).toBe(1)
  })

  test('a folder outside the root is followed on a disk that sends no events', async () => {
    const { write, path, shows } = await open('@games/P', programFiles('games/P', 1))
    linkSync(path('games/P/Main.vm'), path('other-name'))
    await shows(1)
    // A write through a hard link is reported only in the folder of the name that was used.
    for (const value of [2, 3]) {
      write('other-name', returning(value))
      await shows(value)
    }
  })

  test.each([
    ['folder', './P', 'app/P', (version: string) => `../games/${version}`],
    ['file', './Sys.vm', 'app/Sys.vm', (version: string) => `../games/${version}.vm`],
    ['os', './S/Sys.vm?os=./os', 'app/os', (version: string) => `${version}-os`],
  ])('a link to the %s is followed when it is pointed elsewhere', async (_, name, link, target) => {
    const versions = ['one', 'two'].map((version, index) => ({
      ...programFiles(`games/${version}`, index + 1),
      [`games/${version}.vm`]: SYS.replace('call Main.value 0', `push constant ${index + 1}`),
      [`app/${version}-os/Main.vm`]: returning(index + 1),
    }))
    const files = Object.assign({ 'app/S/Sys.vm': SYS }, ...versions)
    const { relink, shows } = await open(name, files, undefined, { [link]: target('one') })
    await shows(1)
    relink(link, target('two'))
    await shows(2)
  })

  test.each([
    ['reloads the page', '', 3],
    ['runs again if it accepts itself', 'import.meta.hot.accept()', 1],
    [
      'is told if it accepts the program',
      "import.meta.hot.accept('./P', (m) => show(m.default))",
      1,
    ],
  ])('an importer with no harness %s', async (_, acceptance, expectedLoads) => {
    const main = `import prog from './P'
const show = ({ files }) => { window.results = [files['Main.vm']] }
show(prog)
${acceptance}`
    const { write, shows, loads } = await open('./P', undefined, main)
    await shows(returning(1))
    for (const value of [2, 3]) {
      write('app/P/Main.vm', returning(value))
      await shows(returning(value))
    }
    expect(await loads()).toBe(expectedLoads)
  })
})
