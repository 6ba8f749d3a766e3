import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { CHROMIUM_OPTIONS } from '../support/chromium.ts'

const BROWSER = `{
  enabled: true,
  headless: true,
  api: { host: '127.0.0.1' },
  screenshotFailures: false,
  provider: playwright({ launchOptions: ${JSON.stringify(CHROMIUM_OPTIONS)} }),
  instances: [{ browser: 'chromium' }],
}`

export const VITEST_CONFIG = `import nandpack from 'nandpack/vite'
export default { plugins: [nandpack({ cacheDir: false })], test: { pool: 'threads' } }`

export const BROWSER_MODE_CONFIG = `import { playwright } from '@vitest/browser-playwright'
import nandpack from 'nandpack/vite'
export default {
  plugins: [nandpack({ cacheDir: false })],
  optimizeDeps: { include: ['nandpack'] },
  test: { browser: ${BROWSER} },
}`

/** Runs a Node program in `cwd` until it, or the test, ends. */
export function startNode(cwd: string, ...args: string[]) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, NO_COLOR: '1' } })
  const closed = once(child, 'close')
  // Not SIGKILL, which would leave a browser running.
  onTestFinished(async () => void (child.kill() && (await closed)))
  let output = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => {
      output += data
    })
  }
  return { closed, output: () => output }
}

/** `result` is the JSON that a test last logged after "result:". */
export function startVitest(root: string, ...args: string[]) {
  const vitest = startNode(root, join(root, 'node_modules/vitest/vitest.mjs'), ...args)
  const result = () =>
    JSON.parse(
      vitest
        .output()
        .match(/(?<=^result: ).*(?=\n)/gm)
        ?.at(-1) ?? 'null',
    )
  return { ...vitest, result }
}
