import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { preview } from 'vite'
import { describe, expect, onTestFinished, test } from 'vitest'
import { startDevServer } from '../../test/hosts/dev-server.ts'
import { withoutChromium } from '../../test/support/chromium.ts'
import { scratchFolder } from '../../test/support/scratch-folder.ts'
import pageConfig from '../vite.config.ts'
import { eventually, inProject, startPlay, storing, useBrowser } from './page.ts'

const alias = [
  {
    find: '@nandpack/builder/portable',
    replacement: inProject('packages/builder/src/portable.ts'),
  },
  { find: /^@nandpack\/(\w+)$/, replacement: inProject('packages/$1/src/index.ts') },
]

describe.skipIf(withoutChromium)('the ways in which the page is served', () => {
  const open = useBrowser()

  test('the static build works under any path, and every example runs', async () => {
    const site = scratchFolder()
    cpSync(inProject('dist/playground'), site.path('dist/some/where'), { recursive: true })
    const server = await preview({
      root: site.root,
      configFile: false,
      appType: 'mpa',
      preview: { host: '127.0.0.1', port: 0 },
    })
    onTestFinished(() => server.close())
    const ui = await open(`${server.resolvedUrls?.local[0]}some/where/`)
    await ui.reaches('Running')

    const examples = inProject('playground/examples')
    const paths = readdirSync(examples).flatMap((group) =>
      readdirSync(`${examples}/${group}`).map((name) => `${group}/${name}`),
    )
    expect(await ui.labelled('Program').locator('option').allInnerTexts()).toEqual(paths)
    await ui.tab('Scripts')
    for (const path of paths) {
      await ui.labelled('Program').selectOption(`example:${path}`)
      const scripts = readdirSync(`${examples}/${path}`).filter((name) => name.endsWith('.tst'))
      for (const script of scripts) await ui.shows(`${script} passed`)
      await ui.reaches(path.startsWith('Games/') ? 'Running' : 'Halted')
    }

    await ui.page.setViewportSize({ width: 360, height: 700 })
    expect(await ui.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
  })

  test('play brings saves, new files and new folders to the open page', async () => {
    const tree = scratchFolder({ 'A/Main.vm': storing(1) })
    const ui = await open(await startPlay(tree.root))
    const hasReloaded = await ui.watchForReload()
    await eventually(() => ui.cell(5)).toBe(1)
    for (let value = 2; value <= 20; value++) tree.write('A/Main.vm', storing(value))
    await eventually(() => ui.cell(5)).toBe(20)
    tree.write('A/Main.vm', 'psuh constant 1')
    await ui.page.getByRole('alert').getByText('Main.vm:1').waitFor()
    tree.write('A/Main.vm', storing(21))
    await eventually(() => ui.cell(5)).toBe(21)
    tree.write('A/Next.vm', storing(22))
    await eventually(() => ui.cell(5)).toBe(22)
    tree.write('B/Main.vm', storing(23))
    await eventually(() => ui.labelled('Program').innerText()).toContain('/B')
    expect(await hasReloaded()).toBe(false)
  })

  test('under Vite, saves, new examples and errors arrive through the plugin', async () => {
    const { compilerOptions } = JSON.parse(
      readFileSync(inProject('playground/tsconfig.json'), 'utf8'),
    )
    const copy = scratchFolder({
      'examples/A/Main.vm': storing(1),
      'tsconfig.json': JSON.stringify({ compilerOptions }),
    })
    for (const name of ['src', 'index.html'])
      cpSync(inProject(`playground/${name}`), copy.path(name), { recursive: true })
    copy.link('node_modules', inProject('node_modules'))
    const { url } = await startDevServer(copy.root, {
      cacheDir: copy.path('.cache'),
      resolve: { alias },
      server: { ...pageConfig.server, fs: { allow: [copy.root, inProject('')] } },
    })
    const ui = await open(url)
    await eventually(() => ui.cell(5)).toBe(1)
    const hasReloaded = await ui.watchForReload()
    copy.write('examples/A/Main.vm', storing(2))
    await eventually(() => ui.cell(5)).toBe(2)
    copy.write('examples/A/Next.vm', storing(3))
    await eventually(() => ui.cell(5)).toBe(3)
    copy.write('examples/B/Main.vm', storing(4))
    await ui.labelled('Program').selectOption('example:B')
    await eventually(() => ui.cell(5)).toBe(4)
    copy.write('examples/B/Main.vm', storing(5))
    await eventually(() => ui.cell(5)).toBe(5)

    copy.write('examples/B/Main.vm', 'psuh constant 6')
    await ui.page.getByRole('alert').getByText('Main.vm:1').click()
    expect(await ui.editor.innerText()).toBe('psuh constant 6')
    copy.write('examples/B/Main.vm', storing(6))
    await eventually(() => ui.cell(5)).toBe(6)
    copy.write('examples/C/Main.vm', 'psuh constant 7')
    await ui.labelled('Program').selectOption('example:C')
    await ui.page.getByRole('alert').getByText('Main.vm:1').click()
    await ui.replaceText(storing(7))
    await eventually(() => ui.cell(5)).toBe(7)
    expect(await hasReloaded()).toBe(false)
  })

  test("the manual's few lines put a game on any page", async () => {
    const manual = readFileSync(inProject('docs/games.md'), 'utf8')
    const drawKey = (address: number) =>
      `label L\npush constant 24576\npop pointer 1\npush that 0\npush constant ${address}\npop pointer 1\npop that 0\ngoto L\n`
    const site = scratchFolder({
      'index.html': /```html\n(.*?)```/s.exec(manual)?.[1] ?? '',
      'Pong/Sys.vm': `function Sys.init 0\n${drawKey(16384)}`,
    })
    site.link('node_modules/nandpack', inProject(''))
    const { url } = await startDevServer(site.root, {
      server: { fs: { allow: [site.root, inProject('dist')] } },
    })
    const { page } = await open(url)
    const canvas = page.locator('canvas[tabindex]')
    const wordInRow = (row: number) =>
      canvas.evaluate((element: HTMLCanvasElement, y) => {
        const pixels = element.getContext('2d')?.getImageData(0, y, 16, 1).data ?? []
        return [...Array(16).keys()].reduce((word, x) => word + (pixels[x * 4] ? 0 : 1 << x), 0)
      }, row)

    await canvas.click()
    await page.keyboard.down('a')
    await eventually(() => wordInRow(0)).toBe(65)
    await page.keyboard.down('ArrowUp')
    await eventually(() => wordInRow(0)).toBe(131)
    await page.keyboard.up('ArrowUp')
    await eventually(() => wordInRow(0)).toBe(65)
    await canvas.blur()
    await eventually(() => wordInRow(0)).toBe(0)

    site.write('Pong/Sys.vm', `function Sys.init 0\n${drawKey(16384 + 32)}`)
    await canvas.click()
    await eventually(async () => {
      await page.keyboard.press('Enter')
      return wordInRow(1)
    }).toBe(128)
  })
})
