import { expect, test } from 'vitest'
import { damaged, SOLVED } from '../../packages/hdl/src/fixtures/solved.ts'
import { scratchFolder } from '../../test/support/scratch-folder.ts'
import { eventually, type Site, startPlay, type Ui } from './page.ts'

const SCRIPT = {
  'Bit.tst': `load Bit.hdl, compare-to Bit.cmp, output-list in%B1.1.1 out%B1.1.1;
set in 1, set load 1, tick, tock, output; set in 0, set load 0, tick, tock, output;`,
  'Bit.cmp': '|in |out|\n| 1 | 1 |\n| 0 | 1 |\n',
}
/** Waits for a key, and leaves twice its code in RAM[0]. */
const DOUBLES_A_KEY = '(WAIT)\n@KBD\nD=M\n@WAIT\nD;JEQ\nA=D\nD=D+A\n@0\nM=D\n'

const tree = (chips) => ({
  'Double/Double.asm': DOUBLES_A_KEY,
  ...Object.fromEntries(
    Object.entries({ ...chips, ...SCRIPT }).map(([name, text]) => [`chips/${name}`, text]),
  ),
})

const bitsOf = async (ui: Ui, pin: string) =>
  (await ui.page.locator(`[data-pin="${pin}"] .bits`).textContent()) ?? ''

async function pressKey(ui: Ui) {
  await ui.reaches('Running')
  await ui.page.locator('canvas').first().click()
  await ui.page.keyboard.down('a')
  await ui.reaches('Halted')
  await ui.page.keyboard.up('a')
}

export function testThatChipsWork({ open }: Site) {
  test('a chip has inputs to set, a clock, internal pins and a waveform, and follows edits', async () => {
    const ui = await open(await startPlay(scratchFolder(tree(SOLVED)).root))
    await ui.choose('chips')
    await ui.tab('Bit.hdl')
    await ui.click('load')
    await ui.click('in')
    await ui.click('Tick')
    expect([await bitsOf(ui, 'next'), await bitsOf(ui, 'out')]).toEqual(['1', '0'])
    await ui.click('Tock')
    expect(await bitsOf(ui, 'out')).toBe('1')
    await eventually(() => ui.page.locator('.waveform g').count()).toBe(5)
    expect(await ui.page.locator('.waveform .wrong').count()).toBe(0)

    await ui.replaceText(damaged('Bit', 'sel=load', 'sel=true')['Bit.hdl'])
    await ui.page.locator('.waveform .wrong').waitFor()
    expect(await ui.page.locator('.verdict h3').first().innerText()).toMatch(/Bit.tst\s+failed/)
    await ui.replaceText(damaged('Bit', 'sel=load', 'sel=lode')['Bit.hdl'])
    await ui.shows('The chip has errors')
    await ui.tab('Problems')
    await ui.shows('Nothing drives')
  })

  test("a program runs on the user's chips, and a save of a faulty one shows", async () => {
    const folder = scratchFolder(tree(SOLVED))
    const ui = await open(await startPlay(folder.root))
    await ui.choose('Double')
    await ui.labelled('My chips').check()
    await ui.shows('On your')
    await pressKey(ui)
    await eventually(() => ui.cell(0)).toBe(130)

    folder.write('chips/Add16.hdl', damaged('Add16', 'c=c7', 'c=false')['Add16.hdl'])
    await pressKey(ui)
    await ui.shows('first differs from ours')
    expect(await ui.cell(0)).not.toBe(130)

    folder.write('chips/Add16.hdl', 'CHIP Add16 {')
    await ui.shows('Your computer cannot be built')
    await ui.labelled('My chips').uncheck()
    await pressKey(ui)
    await eventually(() => ui.cell(0)).toBe(130)
  })
}
