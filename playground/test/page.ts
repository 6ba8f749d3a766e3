import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { launchChromium } from '../../test/support/chromium.ts'
import { scratchFolder } from '../../test/support/scratch-folder.ts'

const PATIENCE_MS = 45_000

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
export const BIN = inProject(
  JSON.parse(readFileSync(inProject('package.json'), 'utf8')).bin.nandpack,
)

export const eventually = <Value>(read: () => Value | Promise<Value>) =>
  expect.poll(read, { timeout: PATIENCE_MS, interval: 25 })

/** A temporary copy of one of the examples. */
export function copyOfExample(path: string) {
  const folder = scratchFolder()
  cpSync(inProject(`playground/examples/${path}`), folder.root, { recursive: true })
  const edit = (name: string, from: string, to: string) => {
    const text = readFileSync(folder.path(name), 'utf8')
    expect(text).toContain(from)
    folder.write(name, text.replace(from, to))
  }
  return { ...folder, edit }
}

/** The built `nandpack play`, on a free port. */
export async function launchPlay(...args: string[]) {
  const child = spawn(process.execPath, [BIN, 'play', '--port', '0', '--json', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const [line] = await once(child.stdout, 'data')
  return { url: JSON.parse(line).url as string, stop: () => void child.kill() }
}

/** `nandpack play` until the test ends. Resolves to its address. */
export async function startPlay(...args: string[]): Promise<string> {
  const { url, stop } = await launchPlay(...args)
  onTestFinished(stop)
  return url
}

export type Ui = ReturnType<typeof controlsOf>

/** A browser, and the address of a server that several tests share. */
export interface Site {
  open: ReturnType<typeof useBrowser>
  url(): string
}

/** One browser for a file's tests. The function opens a tab, by default with storage of its own. */
export function useBrowser() {
  let browser: Browser
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser?.close())

  return async (url: string, given: BrowserContext | BrowserContextOptions = {}) => {
    const context =
      'newPage' in given
        ? given
        : await browser.newContext({ viewport: { width: 1440, height: 900 }, ...given })
    const page = await context.newPage()
    const errors: Error[] = []
    page.setDefaultTimeout(PATIENCE_MS)
    page.on('pageerror', (error) => errors.push(error))
    onTestFinished(async () => {
      await context.close()
      expect(errors).toEqual([])
    })
    await page.goto(url)
    return controlsOf(page)
  }
}

/** The page as a user finds their way around it. */
function controlsOf(page: Page) {
  const labelled = (label: string) => page.getByLabel(label, { exact: true })
  const editor = page.locator('.cm-content')
  async function enter(label: string, text: string) {
    await labelled(label).fill(text)
    await labelled(label).press('Enter')
  }
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  async function menu(name: string, item: string) {
    await button(name).click()
    await button(item).click()
  }
  async function chooseFiles(ask: () => Promise<void>, path: string) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), ask()])
    await chooser.setFiles(path)
  }
  const pick = (item: string, path: string) => chooseFiles(() => menu('File', item), path)
  const fileTabs = labelled('Files').getByRole('tab')
  return {
    button,
    menu,
    chooseFiles,
    pick,
    openFolder: (path: string) => pick('Open a folder…', path),
    async download(ask: () => Promise<void>) {
      const [download] = await Promise.all([page.waitForEvent('download'), ask()])
      return new Uint8Array(readFileSync(await download.path()))
    },
    /** By its id, or by the name of a folder that is served. */
    async choose(program: string) {
      const option = page.locator(
        `option[value="${program}"], option[value^=disk][value$="/${program}"]`,
      )
      await labelled('Program').selectOption(await option.getAttribute('value'))
    },
    chosen: (label: string) => labelled(label).locator('option:checked').textContent(),
    mode: () => page.locator('.mode-switch label:has(:checked) b').innerText(),
    inBrowser: () => page.locator('[label="In this browser"] option').allTextContents(),
    fileNames: () => fileTabs.allTextContents(),
    openFile: () => fileTabs.and(page.locator('[aria-selected=true]')).textContent(),
    /** That of a file short enough for the editor to draw whole. */
    text: async () => (await editor.locator('.cm-line').allTextContents()).join('\n'),
    lacks: (text: string) => page.getByText(text).first().waitFor({ state: 'detached' }),
    /** Whether a click on its start would reach it, with no scrolling. */
    isInSight: (locator: Locator) =>
      locator.evaluate((element) => {
        const { x, y, height } = element.getBoundingClientRect()
        return element.contains(document.elementFromPoint(x + 4, y + height / 2))
      }),
    page,
    editor,
    labelled,
    enter,
    click: (name: string) => button(name).click(),
    tab: (name: string) => page.getByRole('tab', { name }).click(),
    shows: (text: string) => page.getByText(text).first().waitFor(),
    reaches: (state: string) => labelled('State').filter({ hasText: state }).waitFor(),
    cycles: async () =>
      Number((await page.locator('[data-figure=cycles]').innerText()).replace(/\D/g, '')),
    /** The cell must be in sight: `enter('Go to an address or name', …)` brings it there. */
    cell: async (addressOrName: number | string) => {
      const row =
        typeof addressOrName === 'number'
          ? page.locator(`[data-address="${addressOrName}"]`)
          : page.locator('.ram-row', { has: page.getByText(addressOrName, { exact: true }) })
      return Number(await row.locator('.value').innerText())
    },
    frames: () =>
      page.locator('.frame').evaluateAll((frames) =>
        frames.map((frame) => ({
          function: frame.querySelector('h3')?.textContent,
          ...Object.fromEntries(
            [...frame.querySelectorAll<HTMLElement>('.band')].map((band) => [
              band.dataset.band,
              [...band.querySelectorAll('dd')].map((cell) => Number(cell.textContent)),
            ]),
          ),
        })),
      ),
    async replaceText(text: string) {
      await editor.press('ControlOrMeta+a')
      await page.keyboard.insertText(text)
    },
    /** The function tells whether the page has been loaded again since. */
    async watchForReload() {
      const origin = () => page.evaluate(() => performance.timeOrigin)
      const before = await origin()
      return async () => (await origin()) !== before
    },
  }
}

/** A program that leaves a number in RAM[5]. */
export const storing = (value: number) => `push constant ${value}\npop temp 0\n`
