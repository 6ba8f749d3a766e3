import { expect, test } from 'vitest'
import { scratchFolder } from '../../test/support/scratch-folder.ts'
import { eventually, type Site, storing } from './page.ts'

export const PLEASANT = {
  'Keys/Main.jack': `class Main {
    function void main() {
        var int unused;
        do Output.printInt(1);
        while (Keyboard.keyPressed() = 0) { do Sys.wait(1); }
        do Other.act();
        return;
    }
}
`,
  'Keys/Other.jack':
    'class Other {\n    function void act() {\n        do Other.act(1);\n        return;\n    }\n}\n',
  'KeepsKey/KeepsKey.asm': '(WAIT)\n@KBD\nD=M\n@WAIT\nD;JEQ\n@5\nM=D\n@WAIT\n0;JMP\n',
}

/** Runs in the page: the texts that their own box, or one around them, cuts off. */
function cutOff(selector: string): string[] {
  return [...document.querySelectorAll<HTMLElement>(selector)].flatMap((element) => {
    const { left, right, bottom } = element.getBoundingClientRect()
    const around = element.closest('label, .tabs, header')?.getBoundingClientRect() as DOMRect
    let isCut = left < around.left - 1 || right > around.right + 1 || bottom > around.bottom + 1
    if (element instanceof HTMLSelectElement) {
      const pen = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D
      pen.font = getComputedStyle(element).font
      isCut ||= pen.measureText(element.selectedOptions[0].text).width > right - left - 20
    }
    return isCut ? [element.textContent ?? ''] : []
  })
}

/** Runs in the page: the texts that are under 12 px, or under the contrast of WCAG AA. */
function hardToRead(selector: string): string[] {
  const pen = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D
  function luminance(colours: string[]): number {
    for (const colour of colours) Object.assign(pen, { fillStyle: colour }).fillRect(0, 0, 1, 1)
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((value) =>
      value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
  }
  return [...document.querySelectorAll(selector)].flatMap((element) => {
    if (![...element.childNodes].some((node) => node instanceof Text)) return []
    const behind: string[] = []
    for (let at: Element | null = element; at; at = at.parentElement)
      behind.unshift(getComputedStyle(at).backgroundColor)
    const { color, fontSize } = getComputedStyle(element)
    const ratio = luminance(behind) / luminance([color])
    const isPlain = Number.parseFloat(fontSize) >= 12 && Math.max(ratio, 1 / ratio) >= 4.5
    return isPlain ? [] : [`${element.textContent} ${fontSize} ${ratio}`]
  })
}

export function testThatThePageIsPleasant({ open, url }: Site) {
  test('the keys and the editor go where the user means them to', async () => {
    const ui = await open(url())
    const { keyboard } = ui.page
    await ui.choose('Keys')
    await ui.reaches('Running')
    await ui.tab('Other.jack')
    await ui.editor.locator('.cm-lintRange-warning').click()
    await keyboard.press('F9')
    await keyboard.press('F8')
    await ui.reaches('Paused')
    await eventually(ui.openFile).toBe('Main.jack')

    await ui.page.locator('canvas').first().click()
    const cycles = await ui.cycles()
    await keyboard.press('F10')
    await eventually(ui.cycles).toBeGreaterThan(cycles)
    await keyboard.press('F8')
    await ui.reaches('Running')

    await ui.tab('Main.jack')
    await ui.editor.getByText('unused').click()
    await keyboard.press('End')
    await keyboard.type('\nif (true) {\nlet unused = 1;\n}')
    expect(await ui.text()).toContain(
      '\n        if (true) {\n            let unused = 1;\n        }\n',
    )
    await eventually(() => ui.editor.locator('.tint', { hasText: 'let unused' }).count()).toBe(1)
    await ui.page.locator('canvas').first().click()
    await keyboard.down('a')
    await ui.reaches('At a breakpoint')
    await keyboard.up('a')
    await eventually(ui.openFile).toBe('Other.jack')

    await ui.click('Reset')
    await ui.menu('File', 'New program')
    await ui.reaches('Halted')
    expect(await ui.openFile()).toBe('Main.jack')
    await ui.click('Add a file')
    await ui.enter('Name of the new file', 'Ball.jack')
    await eventually(ui.openFile).toBe('Ball.jack')
    await keyboard.type('// here')
    expect(await ui.text()).toBe('// here')
  })

  test('panes resize; programs and files are renamed, added and removed; breakpoints and history last', async () => {
    const ui = await open(url())
    const disk = scratchFolder({
      'T/A/Main.vm': storing(1),
      'T/B/Main.vm': storing(2),
      'More.vm': storing(3),
    })
    await ui.openFolder(disk.path('T'))
    await ui.shows('Kept in this browser only')
    const width = async () => (await ui.labelled('Machine').boundingBox())?.width
    await ui.labelled('Width of the machine').hover()
    await ui.page.mouse.down()
    await ui.page.mouse.move(720, 400)
    await ui.page.mouse.up()
    await eventually(width).toBe(720)

    await ui.click('Rename')
    await ui.enter('New name of the file', 'First.vm')
    await ui.menu('File', 'Rename this program…')
    await ui.enter('New name of the program', 'Mine')
    await ui.pick('Add files to this program…', disk.path('More.vm'))
    await eventually(() => ui.cell(5)).toBe(3)
    await ui.replaceText(storing(4))
    await eventually(() => ui.cell(5)).toBe(4)
    await ui.enter('Add a breakpoint', 'More.vm:2')
    await ui.labelled('Remove More.vm:2').waitFor()

    await ui.choose('local:T/B')
    await eventually(() => ui.cell(5)).toBe(2)
    await ui.choose('local:T/Mine')
    await ui.reaches('At a breakpoint')
    await ui.editor.press('ControlOrMeta+z')
    expect(await ui.text()).toBe(storing(3))
    await ui.page.keyboard.press('ControlOrMeta+Home')
    await ui.page.keyboard.insertText('// moved\n')
    await ui.page.reload()
    await ui.labelled('Remove More.vm:3').waitFor()
    expect([await width(), await ui.fileNames(), await ui.inBrowser()]).toEqual([
      720,
      ['First.vm', 'More.vm'],
      ['T/B', 'T/Mine'],
    ])

    await ui.menu('File', 'Delete all of T')
    await eventually(ui.inBrowser).toEqual([])
    await ui.click('Undo')
    await eventually(ui.inBrowser).toEqual(['T/B', 'T/Mine'])
  })

  test('nothing is cut off or hard to read, and the keyboard reaches the lists', async () => {
    const ui = await open(`${url()}#program=example:FunctionCalls/RecursiveSum`)
    await ui.page.locator('.mode-switch label:last-child', { hasText: 'cycles' }).waitFor()
    async function expectNothingCutOff() {
      for (const width of [1100, 1280, 1440]) {
        await ui.page.setViewportSize({ width, height: 800 })
        const parts = '.mode-switch span, [role=tab], header > select, .controls select'
        expect(await ui.page.evaluate(cutOff, parts)).toEqual([])
      }
    }
    await expectNothingCutOff()
    await ui.choose('example:Games/Skyscraper')
    await ui.reaches('Running')
    await ui.enter('Add a breakpoint', 'Floor.move')
    await ui.reaches('At a breakpoint')
    await expectNothingCutOff()
    for (const theme of ['dark', 'light']) {
      await ui.click(`Use the ${theme} theme`)
      expect(await ui.page.evaluate(hardToRead, '.frame *')).toEqual([])
    }

    await ui.labelled('Words by function').focus()
    await ui.page.keyboard.press('Tab')
    const name = await ui.page.locator('.bar-row :focus').innerText()
    await ui.page.keyboard.press('Enter')
    await eventually(ui.openFile).toContain(`${name.split('.')[0]}.jack`)
    await ui.labelled('Instructions').press('ArrowDown')
    expect(await ui.page.locator('.assembly-row :focus').count()).toBe(1)
  })

  test('on a phone a link scrolls to its line and a tap is seen, and a slow clock shows its line', async () => {
    const ui = await open(url(), {
      viewport: { width: 390, height: 700 },
      hasTouch: true,
      isMobile: true,
    })
    await ui.choose('KeepsKey')
    await ui.reaches('Running')
    await ui.labelled('Clock').selectOption({ label: '1 kHz' })
    await ui.labelled('Letters').tap()
    await ui.labelled('Hold Q').tap()
    await eventually(() => ui.cell(5)).toBe(81)

    await ui.labelled('Clock').selectOption({ label: '10 Hz' })
    for (const line of ['@KBD', 'D=M', '@WAIT', 'D;JEQ'])
      await eventually(() => ui.editor.locator('.is-next').allTextContents()).toEqual([line])

    await ui.replaceText(`${'@1\n'.repeat(80)}D=Q\n`)
    await ui.tab('Problems')
    await ui.page.locator('.problem').evaluate((problem) => problem.scrollIntoView())
    await ui.page.locator('.problem .link').tap()
    const isLineInSight = () => ui.isInSight(ui.editor.locator('.is-linked'))
    await eventually(isLineInSight).toBe(true)
    // The clock does not take the editor back to the line that is running.
    const cycles = await ui.cycles()
    await eventually(ui.cycles).toBeGreaterThan(cycles + 4)
    expect(await isLineInSight()).toBe(true)
  })
}
