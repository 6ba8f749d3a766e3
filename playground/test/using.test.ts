import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { beforeAll, describe } from 'vitest'
import { withoutChromium } from '../../test/support/chromium.ts'
import { PLEASANT, testThatThePageIsPleasant } from './being-pleasant.ts'
import { testThatChipsWork } from './building-chips.ts'
import { SERVED, testTheLanguageServices } from './language-services.ts'
import { BYTES, testThatNothingIsLost } from './losing-nothing.ts'
import { launchPlay, storing, useBrowser } from './page.ts'
import { GAMES, testThatGamesShip } from './shipping-a-game.ts'
import { TRUTH, testThatThePageIsTruthful } from './telling-the-truth.ts'

// One browser and one server for them all. No test writes to its folders.
describe.skipIf(withoutChromium)('the page in use', () => {
  let address = ''
  beforeAll(async () => {
    const root = mkdtempSync(join(tmpdir(), 'nandpack-test-'))
    const files = { 'A/Main.vm': storing(0), ...BYTES, ...TRUTH, ...PLEASANT, ...SERVED, ...GAMES }
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true })
      writeFileSync(join(root, name), content)
    }
    const { url, stop } = await launchPlay(root)
    address = url
    return () => {
      stop()
      rmSync(root, { recursive: true, force: true, maxRetries: 5 })
    }
  })
  const site = { open: useBrowser(), url: () => address }

  describe('loses no work', () => testThatNothingIsLost(site))
  describe('tells the truth', () => testThatThePageIsTruthful(site))
  describe('understands Jack', () => testTheLanguageServices(site))
  describe('is pleasant', () => testThatThePageIsPleasant(site))
  describe('builds chips', () => testThatChipsWork(site))
  describe('ships a game', () => testThatGamesShip(site))
})
