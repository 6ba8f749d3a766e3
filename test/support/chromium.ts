import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path))

/** For `describe.skipIf`. With REQUIRE_BROWSER set nothing is skipped, and launching fails. */
export const withoutChromium = !executablePath && !process.env.REQUIRE_BROWSER

export const CHROMIUM_OPTIONS = {
  executablePath,
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
}

export async function launchChromium() {
  if (!executablePath) throw new Error('Chromium is not on PATH, and CHROMIUM does not name it')
  // Only now, since the benchmark measures the memory of processes that import this file.
  const { chromium } = await import('playwright-core')
  return chromium.launch(CHROMIUM_OPTIONS)
}
