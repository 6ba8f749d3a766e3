import { execFileSync } from 'node:child_process'
import { readFileSync, realpathSync } from 'node:fs'
import { setTimeout as pause } from 'node:timers/promises'
import nandpack from '@nandpack/plugin'
import { watch } from 'rollup'
import { build } from 'vite'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import type { ScratchFolder } from '../support/scratch-folder.ts'
import {
  CALLS_EXTRA,
  eventually,
  importCode,
  programFiles,
  project,
  resultOf,
  returning,
  SYS,
} from './project.ts'
import { startVitest, VITEST_CONFIG } from './vitest.ts'

function follow(watcher, output: string) {
  onTestFinished(() => watcher.close())
  let result: unknown
  let builds = 0
  watcher.on('event', (event) => {
    if (event.code === 'ERROR') result = 'error'
    if (event.code !== 'BUNDLE_END') return
    result = importCode(`${readFileSync(output, 'utf8')}// ${builds++}`).then((module) =>
      resultOf(module.default ?? globalThis.fromWorker),
    )
    event.result.close()
  })
  return () => result
}

const MAIN = "export { default } from './P'"

const LOGS_RESULT = `import { createHarness } from 'nandpack'
import { test } from 'vitest'
test('runs', async () => {
  const result = await import('./main.js').then(({ default: prog }) => {
    const harness = createHarness(prog)
    return harness.run({ cycles: 10000 }).reason === 'halt' ? harness.peek(5) : 'fault'
  }, () => 'error')
  console.log('result:', JSON.stringify(result))
})`

/** Each starts watching, and returns a function that gives the latest result. */
const WATCHERS = {
  Rollup({ path }: ScratchFolder, options = {}) {
    const file = path('P/out/main.js')
    const plugins = [nandpack({ cacheDir: false })]
    const input = path('main.js')
    return follow(watch({ input, output: { file }, plugins, watch: options, onwarn() {} }), file)
  },

  async 'vite build --watch'({ root, path }: ScratchFolder, options = {}) {
    const lib = { entry: 'main.js', formats: ['es' as const], fileName: 'main' }
    const watcher = await build({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [nandpack({ cacheDir: false })],
      build: { watch: options, lib, outDir: 'P/out', emptyOutDir: false },
    })
    return follow(watcher, path('P/out/main.js'))
  },

  async 'vite build --watch, in a worker'({ root, path, write }: ScratchFolder) {
    write('index.html', '<script type="module" src="/page.js"></script>')
    write('page.js', "new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })")
    write('worker.js', "import prog from './P'\nglobalThis.fromWorker = prog")
    const watcher = await build({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [nandpack({ cacheDir: false })],
      worker: { rollupOptions: { output: { entryFileNames: 'worker.js' } } },
      build: { watch: {} },
    })
    return follow(watcher, path('dist/worker.js'))
  },

  Vitest({ root, write }: ScratchFolder) {
    write('vitest.config.js', VITEST_CONFIG)
    write('main.test.js', LOGS_RESULT)
    return startVitest(root, '--watch').result
  },
}

test.each(Object.entries(WATCHERS))(
  '%s follows every change',
  { timeout: 120_000 },
  async (_, start) => {
    const folder = project({ ...programFiles('P', 1), 'main.js': MAIN })
    const { write, remove } = folder
    const result = await start(folder)
    const gives = (value: unknown) => eventually(result).toBe(value)

    await gives(1)
    write('P/Main.vm', returning(2))
    await gives(2)
    write('P/Main.vm', CALLS_EXTRA)
    await gives('fault')
    write('P/Extra.vm', returning(3, 'Extra.value'))
    await gives(3)
    remove('P/Extra.vm')
    await gives('fault')
    write('P/Main.vm', 'nonsense')
    await gives('error')
    write('P/Main.vm', returning(4))
    await pause(35)
    write('P/Main.vm', returning(5))
    await gives(5)
    remove('P')
    await gives('error')
    for (const [name, text] of Object.entries(programFiles('P', 6))) write(name, text)
    await gives(6)
  },
)

test.each(['Rollup', 'vite build --watch', 'Vitest'])(
  '%s follows a link that is pointed elsewhere',
  async (host) => {
    const folder = project({
      ...programFiles('one', 1),
      ...programFiles('two', 2),
      'main.js': "export { default } from './current'",
    })
    folder.link('current', 'one')
    const result = await WATCHERS[host](folder)
    await eventually(result).toBe(1)
    folder.relink('current', 'two')
    await eventually(result).toBe(2)
    folder.write('two/Main.vm', returning(3))
    await eventually(result).toBe(3)
  },
)

describe.each(['Rollup', 'vite build --watch'])('%s', (host) => {
  test.each(['**', '**/*.{js,vm}'])('finds added files with watch.include %s', async (glob) => {
    const folder = project({ ...programFiles('P', 1), 'P/Main.vm': CALLS_EXTRA, 'main.js': MAIN })
    const include = `${folder.root.replaceAll('\\', '/')}/${glob}`
    const result = await WATCHERS[host](folder, { include })
    await eventually(result).toBe('fault')
    folder.write('P/Extra.vm', returning(3, 'Extra.value'))
    await eventually(result).toBe(3)
  })
})

test('a bundler is given only real paths to watch, as macOS reports no others', async () => {
  const { path, link } = project({ ...programFiles('P', 1), 'main.js': MAIN, 'private/tmp': '' })
  link('var', 'private')
  vi.stubEnv('TMPDIR', path('var'))
  onTestFinished(() => void vi.unstubAllEnvs())
  const plugins = [nandpack({ cacheDir: false })]
  const watcher = watch({ input: path('main.js'), plugins, watch: { skipWrite: true } })
  onTestFinished(() => watcher.close())
  let files: string[] = []
  watcher.on('event', (event) => {
    if (event.code === 'BUNDLE_END') files = event.result.watchFiles
  })
  await eventually(() => files.length).toBe(4)
  expect(files).toEqual(files.map((file) => realpathSync(file)))
})

describe('vitest --changed', () => {
  /** A repository below a dot folder, with all committed. */
  function repository() {
    const folder = project({
      ...programFiles('.work/app/P', 1),
      '.work/app/main.js': MAIN,
      '.work/app/main.test.js': LOGS_RESULT,
      '.work/app/vitest.config.js': VITEST_CONFIG,
      '.work/app/.gitignore': 'node_modules',
    })
    const root = folder.path('.work/app')
    folder.link('.work/app/node_modules', folder.path('node_modules'))
    const author = ['-c', 'user.name=A', '-c', 'user.email=a@example.com']
    for (const args of [
      ['init'],
      ['add', '.'],
      [...author, 'commit', '--no-gpg-sign', '-m', 'A'],
    ]) {
      execFileSync('git', args, { cwd: root, stdio: 'ignore' })
    }
    const save = (name: string, text: string) => folder.write(`.work/app/${name}`, text)
    return { root, save }
  }

  test('runs the tests once a program has changed, and not before', async () => {
    const { root, save } = repository()
    save('notes.txt', '')
    const before = startVitest(root, 'run', '--changed')
    await before.closed
    expect(before.output()).toContain('No test files found')
    save('P/Main.vm', returning(2))
    const after = startVitest(root, 'run', '--changed')
    await after.closed
    expect(after.result()).toBe(2)
  })

  test('does so with --watch too, and goes on following saves', async () => {
    const { root, save } = repository()
    save('P/Main.vm', returning(2))
    const { result } = startVitest(root, '--watch', '--changed')
    await eventually(result).toBe(2)
    save('P/Main.vm', returning(3))
    await eventually(result).toBe(3)
  })
})

test('`vitest related` runs the tests of an import with a query, for a file of its OS', async () => {
  const { root } = project({
    'P/Sys.vm': SYS,
    'os/Main.vm': returning(1),
    'main.js': "export { default } from './P?os=./os'",
    'main.test.js': LOGS_RESULT,
    'vitest.config.js': VITEST_CONFIG,
  })
  const { closed, result } = startVitest(root, 'related', '--run', 'os/Main.vm')
  await closed
  expect(result()).toBe(1)
})

test('Vitest relates MathTest to the class above it, and follows its saves', async () => {
  const { root, write } = project({
    'MathTest/Sys.vm': SYS.replace('Main.value', 'Math.value'),
    'Math.vm': returning(1, 'Math.value'),
    'main.js': "export { default } from './MathTest'",
    'main.test.js': LOGS_RESULT,
    'vitest.config.js': VITEST_CONFIG,
  })
  const { result } = startVitest(root, 'related', '--watch', 'Math.vm')
  await eventually(result).toBe(1)
  write('Math.vm', returning(2, 'Math.value'))
  await eventually(result).toBe(2)
})
