import { expect, test } from 'vitest'
import { eventually, type Site, type Ui } from './page.ts'

const MAIN = `class Main {
    function void main() {
        var Ball ball;
        var int spare;
        let ball = Ball.new();
        do ball.move(1 + 2 * 3, 0);
        return;
    }
}
`

export const SERVED = {
  'Services/Main.jack': MAIN,
  'Services/Ball.jack': `class Ball {
    constructor Ball new() { return this; }

    /** Moves it by <i>so</i> much. */
    method void move(int dx, int dy) { return; }
}
`,
}

async function putCursor({ editor, page }: Ui, line: number, column: number) {
  await editor.press('ControlOrMeta+Home')
  for (let count = 1; count < line; count++) await page.keyboard.press('ArrowDown')
  for (let count = 1; count < column; count++) await page.keyboard.press('ArrowRight')
}

export function testTheLanguageServices(site: Site) {
  async function open() {
    const ui = await site.open(site.url())
    await ui.choose('Services')
    await ui.editor.getByText('spare').waitFor()
    return ui
  }

  test('advises, explains, completes, fixes and formats', async () => {
    const ui = await open()
    const { editor, page } = ui
    await eventually(() => editor.locator('[data-words]').getAttribute('data-words')).toMatch(
      /^\d+ words$/,
    )
    expect(await editor.locator('.cm-unused').allInnerTexts()).toEqual(['spare'])

    await editor.getByText('move').hover()
    await ui.shows('Moves it by <i>so</i> much.')
    await editor.locator('.cm-lintRange-warning').first().hover()
    await page.getByRole('button', { name: 'usual precedence' }).click()
    await eventually(ui.text).toContain('1 + (2 * 3)')

    await putCursor(ui, 7, 9)
    await page.keyboard.type('do  ball.')
    await eventually(() => page.locator('.cm-completionLabel').allInnerTexts()).toEqual(['move'])
    await page.locator('.cm-completionLabel').click()
    await page.keyboard.type('(spare,')
    await eventually(() => page.locator('.cm-signature b').innerText()).toBe('int dy')
    await page.keyboard.type('4)\n')
    await page.locator('.cm-signature').waitFor({ state: 'detached' })

    await page.keyboard.press('Shift+Alt+KeyF')
    await ui.shows('Mend the syntax first')
    await putCursor(ui, 7, 1)
    await page.keyboard.press('ControlOrMeta+.')
    await ui.click('Add `;`')
    await ui.menu('Code', 'Format the file (Shift+Alt+F)')
    await eventually(ui.text).toContain('        do ball.move(spare, 4);\n        return;')
    await editor.locator('.cm-unused').waitFor({ state: 'detached' })
  })

  test('finds definitions and references, and renames across files', async () => {
    const ui = await open()
    const { editor, page } = ui
    await editor.getByText('move').click({ modifiers: ['ControlOrMeta'] })
    await eventually(ui.openFile).toBe('Ball.jack')

    await putCursor(ui, 1, 8)
    await page.keyboard.press('Shift+F12')
    await ui.labelled('4 references').getByRole('button', { name: 'Main.jack:5' }).click()
    await eventually(ui.openFile).toBe('Main.jack')

    await putCursor(ui, 3, 14)
    await page.keyboard.press('F2')
    await ui.enter('New name:', 'Main')
    await ui.shows('There is already a class')
    await editor.press('F2')
    await ui.enter('New name:', 'Puck')
    await eventually(ui.text).toBe(MAIN.replaceAll('Ball', 'Puck'))
    expect((await ui.fileNames()).sort()).toEqual(['Main.jack', 'Puck.jack'])
    await ui.click('Undo')
    await eventually(ui.text).toBe(MAIN)
    expect((await ui.fileNames()).sort()).toEqual(['Ball.jack', 'Main.jack'])

    // The program does not build, so this class is not linked.
    await ui.replaceText('class Main { function void main() { do Screen.drawCircle(')
    await editor
      .getByText('drawCircle')
      .first()
      .click({ modifiers: ['ControlOrMeta'] })
    await eventually(ui.openFile).toBe('os/Screen.jack')
    await editor.locator('.is-linked', { hasText: 'function void drawCircle' }).waitFor()
  })
}
