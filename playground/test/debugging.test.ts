import { describe, expect, test } from 'vitest'
import { withoutChromium } from '../../test/support/chromium.ts'
import { scratchFolder } from '../../test/support/scratch-folder.ts'
import { copyOfExample, eventually, startPlay, useBrowser } from './page.ts'

describe.skipIf(withoutChromium)('the debugger in the page', () => {
  const open = useBrowser()

  async function openNestedCall() {
    const folder = copyOfExample('FunctionCalls/NestedCall')
    const ui = await open(await startPlay(folder.root))
    await ui.reaches('Halted')
    return { folder, ui }
  }

  test('a breakpoint shows three frames, and stepping back undoes a step', async () => {
    const { ui } = await openNestedCall()
    await ui.enter('Add a breakpoint', 'Sys.add12')
    await ui.click('Run')
    await ui.reaches('At a breakpoint')
    const address = expect.any(Number)
    const frames = [
      { function: 'Sys.add12', arguments: [123], saved: [address, 266, 261, 3100, 7100] },
      {
        function: 'Sys.main',
        saved: [address, 261, 256, 3000, 7000],
        locals: [0, 100, 300, 56, 0],
      },
      { function: 'Sys.init', saved: [address, 261, 256, 0, 0] },
    ]
    expect(await ui.frames()).toEqual(frames)

    const cycles = await ui.cycles()
    await ui.click('Step over')
    await eventually(() => ui.cell('THIS')).toBe(3200)
    await ui.click('Step back')
    await eventually(() => ui.cell('THIS')).toBe(3100)
    expect([await ui.cycles(), await ui.frames()]).toEqual([cycles, frames])

    await ui.page.keyboard.press('Shift+F11')
    await eventually(async () => (await ui.frames())[0].function).toBe('Sys.main')
  })

  test('a breakpoint set in the editor follows its line across a save', async () => {
    const { folder, ui } = await openNestedCall()
    await ui.editor.getByText('// 456').click()
    await ui.page.keyboard.press('F9')
    await ui.labelled('Remove Sys.vm:10').waitFor()
    folder.edit('Sys.vm', 'function Sys.init', '// one\n// two\nfunction Sys.init')
    await ui.labelled('Remove Sys.vm:12').waitFor()
    await ui.reaches('At a breakpoint')
    await eventually(() => ui.editor.locator('.is-next').innerText()).toContain('pop temp 1')
    await eventually(() =>
      ui.labelled('Instructions').locator('.is-linked').count(),
    ).toBeGreaterThan(0)
  })

  test('RAM can be changed and watched, and the profile counts calls', async () => {
    const { ui } = await openNestedCall()
    await ui.click('RAM[5] is 135. Change it')
    await ui.enter('New value of RAM[5]', '0xFFFE')
    await eventually(() => ui.cell(5)).toBe(-2)

    await ui.tab('Profile')
    const row = ui.labelled('Cycles by function').locator('.bar-row', { hasText: 'Sys.add12' })
    expect(await row.locator('.figure').last().innerText()).toBe('1')

    await ui.click('Watch RAM[6]')
    await ui.click('Run')
    await ui.shows('RAM[6] went from 0 to 456 at Sys.vm:10')
  })

  test('a failing script shows its differences, and a mode changes the code', async () => {
    const { folder, ui } = await openNestedCall()
    await ui.shows('NestedCall.tst passed')
    const standard = await ui.cycles()
    await ui.page.getByRole('radio', { name: 'none' }).check()
    await eventually(ui.cycles).toBeGreaterThan(standard)
    await ui.shows(`words${standard} cycles`)

    folder.edit('Sys.vm', 'push constant 12\n', 'push constant 13\n')
    await eventually(() => ui.page.locator('.table tbody tr > *').allInnerTexts()).toEqual([
      'RAM[5]',
      '135',
      '136',
    ])
  })

  test("a user's own translation is checked", async () => {
    const ui = await open(await startPlay(scratchFolder({ 'Main.vm': 'push constant 7\n' }).root))
    await ui.reaches('Halted')
    await ui.tab('Check')
    const right = '@7\nD=A\n@SP\nA=M\nM=D\n@SP\nM=M+1\n'
    for (const [verdict, text] of [
      ['failed', right.replace('M+1', 'M-1')],
      ['passed', right],
    ]) {
      const chooser = ui.page.waitForEvent('filechooser')
      await ui.click('Choose an .asm file…')
      await (await chooser).setFiles({
        name: 'Mine.asm',
        mimeType: 'text/plain',
        buffer: Buffer.from(text),
      })
      await ui.shows(`Mine.asm ${verdict}`)
    }
  })

  test('the game is played by keyboard, and a live swap keeps its score', async () => {
    const folder = copyOfExample('Games/Skyscraper')
    const ui = await open(await startPlay(folder.root))
    const hasReloaded = await ui.watchForReload()
    await ui.reaches('Running')
    await ui.page.getByLabel('Live swap').check()
    await ui.enter('Go to an address or name', 'Game.score')
    expect(await ui.cell('Game.score')).toBe(0)

    // The first floor lands on the tower wherever it is set down.
    await ui.page.locator('canvas').click()
    await ui.page.keyboard.down('Space')
    await eventually(() => ui.cell('Game.score')).toBeGreaterThan(0)
    await ui.page.keyboard.up('Space')
    const score = await ui.cell('Game.score')

    folder.edit('Game.jack', 'do slider.move(step, 0);', 'do slider.move(step, 0); let best = 777;')
    await eventually(() => ui.cell('Game.best')).toBe(777)
    await ui.shows('swapped in live')
    expect([await ui.cell('Game.score'), await hasReloaded()]).toEqual([score, false])
  })
})
