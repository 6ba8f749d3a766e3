import { execFileSync } from 'node:child_process'
import { pathToFileURL } from 'node:url'
import { encode } from 'fast-png'
import type { Page } from 'playwright-core'
import { build } from 'rolldown'
import { expect, test } from 'vitest'
import { gifFrames } from '../../test/support/gif-frames.ts'
import { scratchFolder } from '../../test/support/scratch-folder.ts'
import { BIN, eventually, inProject, type Site } from './page.ts'

/** Shows the key that is down in the screen's first word. */
const ECHO = '(L)\n@KBD\nD=M\n@SCREEN\nM=D\n@L\n0;JMP\n'
const SECRET = '// a secret\n'
const DRAWS = 'class Main { function void main() { do Sprite.draw(0); return; } }'

export const GAMES = { 'Echo/Echo.asm': SECRET + ECHO, 'Draws/Main.jack': DRAWS }

/** The first word of a row of the screen. */
const wordOn = (page: Page, row = 0) =>
  page
    .locator('canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement, y) => {
      const { data } = (canvas.getContext('2d') as CanvasRenderingContext2D).getImageData(
        0,
        y,
        16,
        1,
      )
      let word = 0
      for (let bit = 0; bit < 16; bit++) if (data[4 * bit] === 0) word |= 1 << bit
      return word
    }, row)

const shows = (page: Page, word: number, row = 0) => eventually(() => wordOn(page, row)).toBe(word)

/** The address on disk of what `build --html` makes of ECHO under this name. */
function shipped(name: string, ...flags: string[]) {
  const { root, path } = scratchFolder({ [`${name}.asm`]: ECHO })
  const args = [BIN, 'build', `${name}.asm`, '--html', '--no-cache', ...flags]
  execFileSync(process.execPath, args, { cwd: root })
  return pathToFileURL(path(`build/${name}.html`)).href
}

export function testThatGamesShip({ open, url }: Site) {
  async function openProgram(name: string) {
    const ui = await open(url())
    await ui.choose(name)
    return ui
  }

  test('the page plays from disk by keyboard, and its name stays text', async () => {
    const name = process.platform === 'win32' ? "&lt;'" : `<img src=x onerror=alert(1)>&lt;"'`
    const { page, click } = await open(shipped(name))
    expect([await page.title(), await page.locator('h1').textContent()]).toEqual([name, name])
    await page.keyboard.down('q')
    await shows(page, 81)
    await click('Full screen')
    await eventually(() => page.evaluate(() => document.fullscreenElement?.tagName)).toBe('HTML')
    await page.keyboard.up('q')
    await shows(page, 0)
    await click('Pause')
    await page.getByText('Paused.').waitFor()
    await click('Restart')
    await page.keyboard.down('ArrowLeft')
    await shows(page, 130)
    expect(await page.evaluate(() => performance.getEntriesByType('resource'))).toEqual([])
  })

  test('on a phone, a thumb slides between keys, and letters can be typed', async () => {
    const phone = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true }
    const { page, button } = await open(shipped('Echo', '--letters', 'typed'), phone)
    const session = await page.context().newCDPSession(page)
    async function touch(type: 'touchStart' | 'touchMove', name: string, code: number) {
      const { x = 0, y = 0 } = (await button(name).boundingBox()) ?? {}
      const touchPoints = [{ x: x + 10, y: y + 10 }]
      await session.send('Input.dispatchTouchEvent', { type, touchPoints })
      await shows(page, code)
    }
    async function lift() {
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
      await shows(page, 0)
    }
    await touch('touchStart', 'Left', 130)
    await touch('touchMove', 'Up', 131)
    await lift()
    await button('Letters').tap()
    await touch('touchStart', 'w', 119)
    await lift()
    await button('Shift').tap()
    await touch('touchStart', 'w', 87)
  })

  test('Download gives a page that plays, and Record a GIF of the screen', async () => {
    const ui = await openProgram('Echo')
    await ui.reaches('Running')
    await ui.click('Record')
    await ui.page.keyboard.down(' ')
    await shows(ui.page, 32)
    const frames = gifFrames(await ui.download(() => ui.click('Save GIF')))
    expect(frames.at(-1)?.pixels.indexOf(1)).toBe(5)

    const html = await ui.download(() => ui.menu('Download', 'Page that plays it (.html)'))
    expect(new TextDecoder().decode(html)).not.toContain('secret')
    const { page } = await open(
      pathToFileURL(scratchFolder({ 'a.html': html }).path('a.html')).href,
    )
    await page.keyboard.down('Enter')
    await shows(page, 128)
  })

  test('a dropped PNG, drawn on, becomes a class that draws it', async () => {
    const ui = await openProgram('Draws')
    async function drop(name: string, bytes: Uint8Array) {
      const dataTransfer = await ui.page.evaluateHandle(
        ([name, bytes]) => {
          const transfer = new DataTransfer()
          transfer.items.add(new File([new Uint8Array(bytes)], name))
          return transfer
        },
        [name, [...bytes]] as const,
      )
      await ui.page.dispatchEvent('body', 'dragenter', { dataTransfer })
      await ui.labelled('Drop zone').dispatchEvent('drop', { dataTransfer })
    }
    await ui.shows('Main.jack')
    await drop('cut.png', new Uint8Array(9))
    await ui.shows('cannot be read as a picture')
    const data = Uint8Array.of(0, 255, 0, 255, 255, 255, 255, 255)
    await drop('sprite.png', encode({ width: 4, height: 2, channels: 1, data }))
    const grid = ui.page.locator('.sprite-grid canvas')
    const { width = 0, height = 0 } = (await grid.boundingBox()) ?? {}
    await grid.click({ position: { x: width - 5, y: height - 5 } })
    await grid.press('ArrowDown')
    await grid.press(' ')
    await grid.press('ArrowRight')
    await grid.press(' ')
    await ui.click('Undo')
    await ui.page.reload()
    await ui.menu('File', 'Draw a sprite…')
    await ui.click('Add to the program')
    await shows(ui.page, 0b0101)
    await shows(ui.page, 0b1001, 1)
  })

  test('flat out, `attach` compiles nothing; a long run by hand fetches the tier', async () => {
    const { output } = await build({
      input: 'page',
      write: false,
      plugins: {
        name: 'page',
        resolveId: (id) => (id === 'page' ? id : null),
        load: (id) =>
          id === 'page'
            ? `export { assemble, attach, createMachine } from ${JSON.stringify(inProject('dist/browser/index.js'))}`
            : null,
      },
    })
    const { page } = await open('about:blank')
    await page.route('**/bundle/*', (route) => {
      const file = output.find(({ fileName }) => route.request().url().endsWith(fileName))
      return file?.type === 'chunk'
        ? route.fulfill({ contentType: 'text/javascript', body: file.code })
        : route.fulfill({ contentType: 'text/html', body: '<canvas></canvas>' })
    })
    await page.goto(`${url()}bundle/`)
    await page.evaluate(`import('./page.js').then(({ assemble, attach, createMachine }) => {
      window.modules = 0
      WebAssembly.Module = new Proxy(WebAssembly.Module, {
        construct: (Module, args) => (modules++, new Module(...args)),
      })
      window.machine = createMachine(assemble(${JSON.stringify(ECHO)}))
      window.detach = attach(machine, document.querySelector('canvas'), { rate: Infinity })
    })`)
    await page.waitForFunction('machine.cycles > 1e8')
    const fetched = `performance.getEntriesByType('resource').some(({ name }) => /tier/.test(name))`
    expect(await page.evaluate(`detach(), [modules, ${fetched}]`)).toEqual([0, false])
    await page.waitForFunction('machine.run({ cycles: 1e7 }), modules > 1')
    expect(await page.evaluate(fetched)).toBe(true)
  })
}
