import { execFileSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { mathJack } from '../../test/support/os-test.ts'
import { scratchFolder } from '../../test/support/scratch-folder.ts'
import { BIN, eventually, launchPlay, type Site, startPlay, storing } from './page.ts'

const counting = (step: number) =>
  `function Sys.init 0\nlabel L\npush static 0\npush constant ${step}\nadd\npop static 0\ngoto L\n`

export const TRUTH = { 'Count/Sys.vm': counting(1) }

export function testThatThePageIsTruthful({ open, url }: Site) {
  const example = (path: string) => open(`${url()}#program=example:${path}`)

  test('cells that are set between runs are what the next run starts with', async () => {
    const ui = await example('ProgramFlow/Gcd')
    await ui.reaches('Halted')
    for (const [address, value] of [
      [500, '48'],
      [501, '18'],
    ]) {
      await ui.enter('Go to an address or name', String(address))
      await ui.page.locator(`[data-address="${address}"] .value`).click()
      await ui.enter(`New value of RAM[${address}]`, String(value))
    }
    await ui.enter('Go to an address or name', '256')
    await ui.click('Run')
    await eventually(() => ui.cell(256)).toBe(6)
    await ui.click('Stop setting RAM[501]')
    await ui.click('Stop setting RAM[500]')
    await ui.click('Run')
    await eventually(() => ui.cell(256)).toBe(21)
  })

  test('Profile restarts nothing, and keeps its counts while another tab is shown', async () => {
    const ui = await example('FunctionCalls/NestedCall')
    await ui.reaches('Halted')
    await ui.click('RAM[5] is 135. Change it')
    await ui.enter('New value of RAM[5]', '9')
    await ui.tab('Profile')
    await ui.shows('cycles counted')
    expect(await ui.cell(5)).toBe(9)

    await ui.choose('Count')
    await ui.reaches('Running')
    await ui.shows('cycles counted')
    await ui.click('Pause')
    await ui.reaches('Paused')
    const counted = await ui.page.locator('.summary').innerText()
    await ui.tab('ROM')
    await ui.tab('Profile')
    await ui.click('Step over')
    await ui.shows(counted)
  })

  test('a link carries Letter keys, shows its edits and has a way back; a damaged one lets Back through', async () => {
    const ui = await example('ProgramFlow/Gcd')
    await ui.click('Options')
    await ui.labelled('Letter keys').selectOption({ label: 'as typed' })
    await ui.click('Share')
    const link = await ui.labelled('Link').inputValue()

    const friend = await open(link)
    await friend.reaches('Halted')
    const original = await friend.text()
    expect(await friend.chosen('Letter keys')).toBe('as typed')
    await friend.replaceText(storing(2))
    await friend.page.getByRole('radio', { name: 'none' }).check()
    expect(await friend.chosen('Program')).toBe('Gcd (from a link, edited)')
    await friend.menu('File', "Go back to the link's version")
    expect([await friend.text(), await friend.mode(), await friend.chosen('Program')]).toEqual([
      original,
      'standard',
      'Gcd (from a link)',
    ])

    await friend.page.goto(link.slice(0, -10))
    await friend.shows('This link is damaged')
    await friend.page.goBack()
    await eventually(() => friend.page.url()).toBe(link)

    await friend.menu('File', 'New program')
    await friend.page.getByRole('radio', { name: 'size' }).check()
    await friend.menu('File', 'Delete this program')
    await friend.click('Dismiss')
    await friend.menu('File', 'New program')
    expect([await friend.chosen('Program'), await friend.mode()]).toEqual(['Untitled', 'standard'])
  })

  test('while a file has an error, breakpoints and the highlight are on the lines that they mean', async () => {
    const ui = await example('FunctionCalls/NestedCall')
    await ui.reaches('Halted')
    await ui.editor.press('ControlOrMeta+Home')
    await ui.page.keyboard.insertText('oops\n\n\n')
    await ui.page.getByRole('alert').waitFor()
    await ui.editor.getByText('// 456').click()
    await ui.page.keyboard.press('F9')
    await ui.labelled('Remove Sys.vm:13').waitFor()
    await ui.click('Run')
    await ui.reaches('At a breakpoint')
    await eventually(() => ui.editor.locator('.is-next').innerText()).toContain('// 456')
    expect(await ui.page.locator('.frame .link').first().innerText()).toBe('Sys.vm:13')
    const top = async (selector: string) => (await ui.page.locator(selector).boundingBox())?.y
    expect(await top('.cm-gutterElement.has-breakpoint')).toBe(await top('.cm-line.is-next'))
  })

  test('a message goes when it is no longer true', async () => {
    const ui = await open(url())
    await ui.choose('Count')
    await ui.reaches('Running')
    await ui.page.getByLabel('Live swap').check()
    await ui.replaceText(counting(2))
    await ui.shows('swapped in live')
    await ui.replaceText('psuh')
    await ui.lacks('swapped in live')
    await ui.menu('Download', 'Machine code (.hack)')
    await ui.shows('There is no .hack to download')
    await ui.replaceText(counting(3))
    await ui.lacks('There is no .hack to download')

    await ui.page.getByRole('radio', { name: 'speed' }).check()
    await ui.shows('Restarted: ')
    await ui.click('Reset')
    await ui.lacks('Restarted: ')
    await ui.shows('No live swap in speed')
    await ui.shows('the optimizer drops or merges variables')
  })

  test('under play, the page follows what happens on disk, and says what has', async () => {
    const program = (value: number) => `@${value}\nD=A\n@5\nM=D\n`
    const disk = scratchFolder({
      'mult/Mult.asm': program(6),
      'mult/Automatic.tst':
        'load Mult.asm, compare-to lib/X.cmp, output-list RAM[5]%D0.3.0; repeat 4 { ticktock; } output;',
      'mult/lib/X.cmp': '|RAM|\n|  7|\n',
      'other/Main.vm': storing(1),
      'tied/Main.vm': storing(1),
      'diary.txt': '',
    })
    execFileSync(process.execPath, [BIN, 'build', 'other', '--no-cache'], { cwd: disk.root })
    disk.link('tied/Diary.vm', disk.path('diary.txt'))
    const ui = await open(await startPlay(disk.root))
    const served = async () =>
      (await ui.page.locator('[label="Your folders"] option').allTextContents()).map((path) =>
        path.replace(/^.*?\//, ''),
      )
    await ui.shows('Automatic.tst failed')
    expect(await served()).toEqual(['mult', 'other', 'tied'])
    await ui.replaceText(program(7))

    disk.write('mult/Copy.asm', program(6))
    await eventually(() => ui.chosen('Program')).toMatch(/mult\/Mult.asm$/)
    await ui.shows('Automatic.tst passed')
    disk.write('mult/lib/X.cmp', '|RAM|\n|  8|\n')
    await ui.shows('Automatic.tst failed')
    disk.remove('mult/Copy.asm')
    await eventually(() => ui.chosen('Program')).toMatch(/mult$/)
    await eventually(ui.text).toBe(program(7))
    expect(await ui.inBrowser()).toEqual([])

    await ui.choose('tied')
    await ui.shows('tied cannot be read')
    await ui.choose('other')
    await eventually(() => ui.cell(5)).toBe(1)
    disk.remove('other')
    await ui.shows('other is no longer on disk')
  })

  test('under play --os, the menu chooses the OS; and Check answers in sight, with no server', async () => {
    const disk = scratchFolder({
      'P/Sys.vm':
        'function Sys.init 0\npush constant 3\ncall Math.abs 1\npop temp 0\nlabel E\ngoto E\n',
      'os/Math.jack': mathJack(77),
    })
    const { url: address, stop } = await launchPlay(disk.path('P'), '--os', disk.path('os'))
    onTestFinished(stop)
    const ui = await open(address)
    await eventually(() => ui.cell(5)).toBe(77)
    await ui.click('Options')
    await ui.labelled('OS classes').selectOption({ label: 'bundled' })
    await eventually(() => ui.cell(5)).toBe(3)
    await ui.page.keyboard.press('Escape')

    await ui.tab('ROM')
    await ui.shows('Shared routines')
    expect(await ui.labelled('Words by function').innerText()).not.toContain('$')
    await ui.openFolder(scratchFolder({ 'A/A.asm': '@1\n' }).path('A'))
    await ui.tab('Check')
    await ui.shows('This program has no .vm')

    await ui.openFolder(scratchFolder({ 'V/V.vm': 'push constant 7\n' }).path('V'))
    stop()
    await ui.shows('is not answering')
    const wrong = scratchFolder({ 'Mine.asm': '@7\nD=A\n@SP\nA=M\nM=D\n@SP\nM=M-1\n' })
    const check = () =>
      ui.chooseFiles(() => ui.click('Choose an .asm file…'), wrong.path('Mine.asm'))
    await check()
    const line = ui.page.locator('.verdict .link').first()
    expect(await ui.isInSight(line)).toBe(true)
    await line.click()
    await eventually(() => ui.editor.locator('.is-linked').innerText()).toMatch(/^M=/)

    const session = await ui.page.context().newCDPSession(ui.page)
    await session.send('Network.clearBrowserCache')
    await check()
    await ui.shows('could not be loaded')
    await ui.lacks('Checking')
  })
}
