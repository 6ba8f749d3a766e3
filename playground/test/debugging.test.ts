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

  test('what it shows of a Jack program is true, through steps, changes and swaps', async () => {
    const main = (lines: string, statics = 'a, b') => `class Main { static int ${statics};
      function void main() { var Box outer;
        let outer = Box.new(7, Box.new(4, null));
        do outer.ask();
        let a = 5;
        ${lines}
        while (true) { let a = a + 1; do Sys.wait(5); }
        return; } }`
    const folder = scratchFolder({
      'Main.jack': main('let b = a + 1;\nlet a = Keyboard.readChar();'),
      'Box.jack': `class Box { field int width; field Box inner; field String name;
        constructor Box new(int w, Box i) { let width = w; let inner = i; let name = "box"; return this; }
        method int ask() {
          return inner.size(); }
        method int size() {
          return width; } }`,
    })
    const ui = await open(await startPlay(folder.root))
    await ui.reaches('Running')
    await ui.page.getByLabel('Live swap').check()
    await ui.enter('Add a breakpoint', 'Box.jack:4')
    await ui.enter('Add a breakpoint', 'Main.jack:6')
    await ui.labelled('Remove Main.jack:6').waitFor()
    await ui.click('Reset')
    await ui.reaches('At a breakpoint')
    await ui.click('Step into')
    await eventually(async () => (await ui.frames())[0]).toMatchObject({
      function: 'Box.size',
      fields: [4, 0, expect.any(Number)],
    })
    await ui.click('Open outer')
    await ui.click('Open outer.inner')
    await ui.click('Open outer.inner.name')
    await eventually(() => ui.labelled('Opened variables').innerText()).toMatch(
      /width = 7[\s\S]*width = 4\s+inner = null\s+name = "box"/,
    )

    await ui.click('Run')
    await ui.reaches('At a breakpoint')
    await ui.enter('Go to an address or name', 'a')
    await ui.click('RAM[16] is 5. Change it')
    await ui.enter('New value of RAM[16]', '100')
    await eventually(() => ui.cell('Main.a')).toBe(100)
    await ui.click('Watch RAM[17]')
    await ui.labelled('Remove Main.b').waitFor()
    const cycles = await ui.cycles()
    const edited = (sum: string) =>
      main(`let b = ${sum};\nlet a = Keyboard.readChar();`, 'first, a, b').replace(
        'let a = 5;',
        'let first = 1; let a = 5;',
      )
    folder.write('Main.jack', edited('a + 2'))
    await ui.shows('swapped in live')
    await ui.reaches('At a breakpoint')
    expect(await ui.cycles()).toBe(cycles)
    await ui.click('Run')
    await ui.shows('Main.b went from 0 to 102 at Main.jack:6')

    await ui.click('Step over')
    await ui.shows('The step goes on')
    await ui.page.locator('canvas').click()
    await ui.page.keyboard.press('A')
    await ui.reaches('Paused')
    await eventually(() => ui.cell('Main.a')).toBe(65)
    await ui.click('Step back')
    await eventually(() => ui.cell('Main.a')).toBe(100)

    folder.write('Main.jack', edited('a + 2').replace('Keyboard.readChar()', '1 / 0'))
    await eventually(() => ui.editor.innerText()).toContain('1 / 0')
    await ui.page.locator('.building').waitFor({ state: 'detached' })
    await ui.click('Run')
    await ui.shows('The state from before the last change is kept')
    folder.write('Main.jack', edited('a + 2').replace('Keyboard.readChar()', '1 / 1'))
    await ui.reaches('Running')
    expect(await ui.cell('Main.b')).toBe(102)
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

  test('the switch for memory finds a leak and then an overrun', async () => {
    const main = (index) => `class Main { function void main() { var Array a;
      let a = Array.new(3); let a[${index}] = 1; return; } }`
    const folder = scratchFolder({ 'Main.jack': main(2) })
    const ui = await open(await startPlay(folder.root))
    await ui.reaches('Halted')
    await ui.page.getByLabel('Check memory').check()
    await ui.shows('3 words in 1 block allocated at Main.jack:2')
    folder.write('Main.jack', main(3))
    await ui.shows('is written past the end')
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
