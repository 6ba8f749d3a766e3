import { readFileSync } from 'node:fs'
import { compile, formatAsm } from '@nandpack/compiler'
import { describe, expect, test } from 'vitest'
import { withoutChromium } from '../../test/support/chromium.ts'
import { mathJack, mathTest } from '../../test/support/os-test.ts'
import { scratchFolder } from '../../test/support/scratch-folder.ts'
import { eventually, startPlay, storing, useBrowser } from './page.ts'

describe.skipIf(withoutChromium)('editing in the page', () => {
  const open = useBrowser()

  async function openFolder(files = { 'Main.vm': storing(1) } as Record<string, string>) {
    const folder = scratchFolder(files)
    const url = await startPlay(folder.root)
    const ui = await open(url)
    await ui.reaches('Halted')
    return { folder, url, ui }
  }

  test('an edit survives a reload, a change on disk, a discard and the loss of the folder', async () => {
    const { folder, ui } = await openFolder()
    await ui.replaceText(storing(2))
    await eventually(() => ui.cell(5)).toBe(2)
    await ui.page.reload()
    await eventually(() => ui.cell(5)).toBe(2)
    expect(readFileSync(folder.path('Main.vm'), 'utf8')).toBe(storing(1))

    folder.write('Main.vm', storing(3))
    await ui.shows('This file has changed on disk')
    expect(await ui.editor.innerText()).toContain('constant 2')
    await ui.click('Use the one on disk')
    await eventually(() => ui.cell(5)).toBe(3)
    await ui.click('Undo')
    await eventually(() => ui.cell(5)).toBe(2)

    folder.remove('Main.vm')
    await eventually(() => ui.labelled('Program').innerText()).toContain('(edits only)')
    expect(await ui.editor.innerText()).toContain('constant 2')
  })

  test('an error is marked at its place, and the last good program stays', async () => {
    const { ui } = await openFolder()
    await ui.replaceText('push constant 2\npop tmep 0\n')
    await eventually(() => ui.editor.locator('.cm-lintRange-error').allInnerTexts()).toEqual([
      'tmep',
    ])
    expect(await ui.cell(5)).toBe(1)
    await ui.click('Download')
    await ui.click('Machine code (.hack)')
    await ui.shows('There is no .hack to download')
  })

  test('a warning that takes two classes to find is marked at its call', async () => {
    const main = (call) => `class Main { function void main() { var Wall b; do ${call}; return; } }`
    const { ui } = await openFolder({
      'Main.jack': main('Wall.draw()'),
      'Wall.jack': 'class Wall { function void draw() { return; } }',
    })
    await ui.replaceText(main('b.draw()'))
    await eventually(() => ui.editor.locator('.cm-lintRange-warning').allInnerTexts()).toEqual([
      'b.draw',
    ])
  })

  test('a link carries the edits and the mode to another browser', async () => {
    const { ui } = await openFolder()
    await ui.replaceText(storing(42))
    await ui.page.getByRole('radio', { name: 'none' }).check()
    await ui.click('Share')
    const link = await ui.labelled('Link').inputValue()

    const friend = await open(link)
    await eventually(() => friend.cell(5)).toBe(42)
    expect(await friend.page.getByRole('radio', { name: 'none' }).isChecked()).toBe(true)
    await friend.replaceText(storing(43))
    await friend.page.reload()
    await eventually(() => friend.cell(5)).toBe(43)

    await friend.page.goto(link.slice(0, -10))
    await friend.shows('This link is damaged')
  })

  test('markup in names and comments stays text', async () => {
    const markup = '<img src=x onerror=alert(1)>'
    const { ui } = await openFolder({
      [`<b>P/${markup}.vm`]: `${storing(1).trim()} // </code><script>alert(1)</script>${markup}\n`,
      [`<b>P/${markup}.tst`]: `load, echo "${markup}", vmstep;`,
    })
    for (const place of ['Files', 'Source', 'Instructions', 'Results']) {
      await eventually(() =>
        ui.page.locator(`[aria-label=${place}]`).first().innerText(),
      ).toContain(markup)
    }
    expect(await ui.labelled('Program').innerText()).toContain('<b>P')
    expect(await ui.page.locator('main img, body script, select b').count()).toBe(0)
  })

  test("a verdict is about the user's own class, and about their own compiler's output", async () => {
    const folder = scratchFolder(mathTest())
    const ui = await open(await startPlay(folder.path('MathTest')))
    const verdicts = () => ui.page.locator('.verdict h3').allTextContents()
    await ui.shows('of yours, only the bundled class')
    folder.write('Math.jack', mathJack(3))
    await eventually(verdicts).toEqual(['MathTest.tst passed'])
    folder.write('MathTest/Main.vm', 'function Main.main 0\npush constant 0\nreturn\n')
    await eventually(verdicts).toEqual([
      'MathTest.tst (from the sources) passed',
      'MathTest.tst (Main.vm) failed',
    ])
    await ui.labelled('What the scripts run').selectOption({ label: 'Run only the sources' })
    await eventually(verdicts).toEqual(['MathTest.tst passed'])
  })

  test('a dropped folder runs, though saved as UTF-16, and its assembly downloads', async () => {
    const { ui } = await openFolder()
    const dropped = scratchFolder({
      'Mine/Main.vm': Buffer.from(`\uFEFF${storing(9)}`, 'utf16le'),
      'Mine/notes.txt': '',
    })
    const session = await ui.page.context().newCDPSession(ui.page)
    const drag = {
      x: 300,
      y: 300,
      data: { items: [], files: [dropped.path('Mine')], dragOperationsMask: 1 },
    }
    await session.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag })
    await ui.shows('Drop a folder')
    await session.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag })
    await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag })
    await eventually(() => ui.cell(5)).toBe(9)

    const download = ui.page.waitForEvent('download')
    await ui.click('Download')
    await ui.click('Assembly (.asm)')
    expect((await download).suggestedFilename()).toBe('Mine.asm')
    const expected = formatAsm(compile({ 'Main.vm': storing(9) }))
    expect(readFileSync(await (await download).path(), 'utf8')).toBe(expected)
  })
})
