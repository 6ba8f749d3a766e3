import { execFile, spawn } from 'node:child_process'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { eventually } from '../hosts/project.ts'
import { BROWSER_MODE_CONFIG, startNode, startVitest, VITEST_CONFIG } from '../hosts/vitest.ts'
import { launchChromium, withoutChromium } from '../support/chromium.ts'
import { COURSE_DIR } from '../support/course.ts'
import { folderTexts } from '../support/folder-texts.ts'
import { inRepository } from '../support/repository.ts'
import { npmScript, toolScript } from '../support/tools.ts'

const installed = (name: string) => realpathSync(inRepository('node_modules', name))

const LOGS_RESULT = `import { createHarness } from 'nandpack'
import { test } from 'vitest'
import prog from './FunctionCalls/NestedCall'
test('runs', () => {
  const harness = createHarness(prog)
  harness.run({ cycles: 4000 })
  console.log('result: ' + harness.peek(5))
})`

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'nandpack-test-')))
const project = join(scratch, 'a project')
const BIN = join(project, 'node_modules/nandpack/dist/cli/nandpack.cjs')
let tarball: string

/** The output of a command that must succeed. */
async function run(command: string, ...args: string[]) {
  const env = { ...process.env, XDG_CACHE_HOME: join(scratch, 'cache'), NO_COLOR: '1' }
  const { stdout } = await promisify(execFile)(command, args, { cwd: project, env }).catch(
    (error) => {
      throw new Error(`${error.message}\n${error.stdout}`)
    },
  )
  return stdout
}
const node = (...args: string[]) => run(process.execPath, ...args)
const npm = (...args: string[]) => node(npmScript(), ...args)
const tool = (name: string, ...args: string[]) => node(toolScript(name), ...args)
const nandpack = (...args: string[]) => node(BIN, ...args)

beforeAll(async () => {
  cpSync(inRepository('test/packaging/fixtures/project'), project, { recursive: true })
  // The course's own files where they are to be had. Our example stores the same results.
  const folder = 'FunctionCalls/NestedCall'
  const sources = COURSE_DIR ? join(COURSE_DIR, '08') : inRepository('playground/examples')
  mkdirSync(join(project, folder), { recursive: true })
  for (const [name, text] of Object.entries(folderTexts(join(sources, folder)))) {
    writeFileSync(join(project, folder, name), text)
  }
  // From a copy without scripts: `prepare` would rebuild dist/ while other tests use it.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(inRepository('package.json'), 'utf8'))
  const copy = join(scratch, 'package')
  for (const name of [...manifest.files, 'LICENSE']) {
    cpSync(inRepository(name), join(copy, name), { recursive: true })
  }
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest))
  tarball = join(scratch, (await npm('pack', copy, '--pack-destination', scratch)).trim())
  await npm('install', '--prefer-offline', '--no-audit', '--no-fund', tarball)
}, 180_000)

afterAll(() => rmSync(scratch, { recursive: true, force: true }))

test('the CLI runs with no bundler installed', async () => {
  expect(existsSync(join(project, 'node_modules/vite'))).toBe(false)
  expect(await npm('exec', '--no', '--', 'nandpack', '--version')).toMatch(/^\d+\./)
  const folder = 'FunctionCalls/NestedCall'
  const json = async (...args: string[]) =>
    JSON.parse((await nandpack(...args, '--json')).split('\n')[0])
  expect(await json('build', folder)).toMatchObject({ name: 'NestedCall', compiled: ['Sys.vm'] })
  expect(await json('build', folder)).toMatchObject({ compiled: [] })
  expect(await json('test', folder)).toMatchObject({ passed: true })
  expect(await json('run', folder, '--ram', '5-5')).toMatchObject({ reason: 'halt', ram: [135] })
  expect(await json('check', folder, 'build/NestedCall.asm')).toMatchObject({ passed: true })
})

/** Starts a command that keeps running, and returns the first of its output that matches. */
async function awaitOutput(pattern: RegExp, ...args: string[]) {
  const child = spawn(process.execPath, [BIN, ...args, '--no-cache'], { cwd: project })
  onTestFinished(() => void child.kill())
  let output = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => {
      output += data
    })
  }
  await expect.poll(() => output, { timeout: 30_000 }).toMatch(pattern)
  return pattern.exec(output)?.[0] as string
}

test('watch and play run with no bundler installed', async () => {
  const verdict = await awaitOutput(/.*\n/, 'watch', 'FunctionCalls', '--json')
  expect(JSON.parse(verdict)).toMatchObject({ name: 'NestedCall', passed: true })
  const url = await awaitOutput(
    /http:\/\/(localhost|127\.0\.0\.1):\d+\/\S*(?=\s)/,
    'play',
    '--port',
    '0',
  )
  expect(await (await fetch(url)).text()).toContain('<script type="module"')
})

test('publint finds nothing', async () => {
  expect(await tool('publint', 'run', tarball, '--strict')).toContain('All good')
})

test('attw finds nothing', async () => {
  expect(await tool('attw', tarball, '--profile', 'esm-only', '--no-definitely-typed')).toContain(
    'nandpack/rollup',
  )
})

describe('with the hosts installed', () => {
  beforeAll(() => {
    mkdirSync(join(project, 'node_modules/@vitest'))
    for (const name of ['vite', 'vitest', 'rollup', '@vitest/browser-playwright']) {
      symlinkSync(installed(name), join(project, 'node_modules', name), 'junction')
    }
  })

  test('Vitest runs a test that imports a folder', async () => {
    expect(await tool('vitest', 'run')).toMatch(/Tests +2 passed/)
  })

  test('Vitest finds the tests that are related to a source', async () => {
    const output = await tool('vitest', 'related', '--run', 'FunctionCalls/NestedCall/Sys.vm')
    expect(output).toMatch(/Tests +2 passed/)
  })

  test('Rollup bundles it', async () => {
    await tool('rollup', '-c')
    expect(await node('out/rollup.js')).toBe('135\n')
  })

  test('Vite bundles it', async () => {
    await tool('vite', 'build')
    const [script] = readdirSync(join(project, 'dist/assets'))
    expect(await node(join('dist/assets', script))).toBe('135\n')
  })

  describe('saves are followed', () => {
    const source = join(project, 'FunctionCalls/NestedCall/Sys.vm')
    const put = (name: string, text: string) => {
      writeFileSync(join(project, name), text)
      onTestFinished(() => rmSync(join(project, name)))
    }

    /** The program adds 12 to this constant. */
    async function follows(result: () => unknown) {
      const text = readFileSync(source, 'utf8')
      onTestFinished(() => writeFileSync(source, text))
      await eventually(result).toBe(135)
      for (const constant of [200, 300]) {
        writeFileSync(source, text.replace('push constant 123', `push constant ${constant}`))
        await eventually(result).toBe(constant + 12)
      }
    }

    function watchWithVitest(config: string) {
      put('watch.config.js', config)
      put('saves.test.js', LOGS_RESULT)
      return startVitest(project, '--watch', '--config', 'watch.config.js', 'saves.test.js').result
    }

    test('by Vitest', () => follows(watchWithVitest(VITEST_CONFIG)))

    test.skipIf(withoutChromium)("by Vitest's browser mode", () =>
      follows(watchWithVitest(BROWSER_MODE_CONFIG)),
    )

    test('by Rollup', async () => {
      rmSync(join(project, 'out'), { recursive: true, force: true })
      startNode(project, 'node_modules/rollup/dist/bin/rollup', '-c', '--watch')
      await follows(() => run(process.execPath, 'out/rollup.js').then(Number, String))
    })

    test.skipIf(withoutChromium)("by Vite's dev server", async () => {
      const args = ['--host', '127.0.0.1', '--port', '0']
      const vite = startNode(project, 'node_modules/vite/bin/vite.js', ...args)
      const browser = await launchChromium()
      onTestFinished(() => browser.close())
      const page = await browser.newPage()
      let result: number | undefined
      page.on('console', (message) => {
        result = Number(message.text()) || result
      })
      const url = () => /http:\/\/127\S+\//.exec(vite.output())?.[0]
      await eventually(url).toBeDefined()
      await page.goto(url() as string)
      await follows(() => result)
    })
  })

  test.each([
    ['bundler', 'a Vite build', 'esnext', () => tool('vite', 'build')],
    ['nodenext', '`nandpack types`', 'nodenext', () => nandpack('types')],
  ])('imports are typed under %s resolution after %s', async (resolution, _, module, declare) => {
    rmSync(join(project, 'node_modules/@types/.nandpack'), { recursive: true, force: true })
    await declare()
    expect(await tool('tsc', '--module', module, '--moduleResolution', resolution)).toBe('')
  })
})
