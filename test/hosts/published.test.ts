import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { compile, formatAsm, formatListing } from '@nandpack/compiler'
import { type Program, withoutSources } from '@nandpack/core'
import { createMachine } from '@nandpack/harness'
import nandpack, { type PluginOptions } from '@nandpack/plugin'
import { createHarness, runScript } from '@nandpack/scripts'
import { rollup } from 'rollup'
import { build } from 'vite'
import { describe, expect, test } from 'vitest'
import { toPassScripts } from '../../packages/nandpack/src/matchers/scripts.ts'
import { scratchFolder } from '../support/scratch-folder.ts'
import { startDevServer } from './dev-server.ts'
import { importCode } from './project.ts'

/** Every kind of text that must stay private has `secret` in it. */
const GAME = {
  'Main.jack': `// secret comment
class Main {
  static int key;
  field int secretField;
  function void main() {
    let key = Keyboard.readChar();
    do Main.share(key - 65);
    return;
  }
  function int share(int secretArgument) {
    var int secretLocal;
    return 12 / secretArgument;
  }
  function void secretUnused() {
    do Secret.missing("secret"); // secret beside a warning
    return;
  }
}`,
  'Game.tst': '// secret script\nload, compare-to Game.cmp;',
  'Game.cmp': '| secret |',
}

const FILES = {
  ...Object.fromEntries(Object.entries(GAME).map(([name, text]) => [`src/Game/${name}`, text])),
  'src/Bare/Sys.vm': 'function Sys.init 0 // secret\ncall Extra.f 0\nlabel END\ngoto END\n',
  'src/os/Extra.vm': 'function Extra.f 0 // secret\npush constant 7\nreturn\n',
  'src/Count.asm': '// secret\n@count\nM=1\n',
  'main.js': `export { default as game } from './src/Game'
export { default as bare } from './src/Bare?os=./src/os'
export { default as count } from './src/Count.asm'
export const lazy = () => import('./src/Bare?optimize=none&os=./src/os')`,
  'package.json': '{"type":"module"}',
}

const viteBuild = (ssr: boolean) => (root: string, options: PluginOptions) =>
  build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [nandpack(options)],
    build: {
      ssr,
      minify: false,
      sourcemap: true,
      manifest: 'manifest.json',
      modulePreload: false,
      rollupOptions: {
        cwd: root,
        input: `${root}/main.js`,
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: 'main.js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  })

const HOSTS = {
  'Vite build': viteBuild(false),
  'Vite SSR build': viteBuild(true),
  async Rollup(root: string, options: PluginOptions) {
    const plugins = [nandpack(options)]
    const bundle = await rollup({ input: `${root}/main.js`, plugins, onwarn() {} })
    await bundle.write({ dir: `${root}/dist`, sourcemap: true })
  },
}

describe.each(Object.entries(HOSTS))('%s', (_, bundle) => {
  async function publish(files: Record<string, string>, options: PluginOptions = {}) {
    const { root, path } = scratchFolder(files)
    await bundle(root, { cacheDir: false, ...options })
    const names = readdirSync(path('dist'))
    const texts = names.map((name) => readFileSync(join(path('dist'), name), 'utf8'))
    const exports = await import(/* @vite-ignore */ pathToFileURL(path('dist/main.js')).href)
    return { root, names, text: [...names, ...texts].join('\n'), exports }
  }

  test('holds no source, comment, script or path, and still plays', async () => {
    const { root, names, text, exports } = await publish(FILES)
    expect(names).toContain('main.js.map')
    expect(text.match(/.{0,40}secret.{0,40}/gi)).toBeNull()
    expect(text.match(new RegExp(`.{0,60}${basename(root)}.{0,60}`, 'g'))).toBeNull()

    const machine = createMachine(exports.game)
    machine.type('B')
    expect([machine.run().reason, machine.peek('Main.key')]).toEqual(['halt', 66])
    expect(machine.pixels()).toContain(1)
    expect(createMachine(exports.bare).run().reason).toBe('halt')
    expect(createMachine(exports.count).addressOf('count')).toBe(16)
  })

  test('keeps them where the option or a query asks, and the query wins', async () => {
    const main = `export { default as plain } from './src/Game'
export { default as bare } from './src/Game?sources'
export { default as on } from './src/Game/Main.jack?program&sources=true'
export { default as off } from './src/Game?sources=false'`
    const keepers = async (options: PluginOptions) => {
      const { exports } = await publish({ ...FILES, 'main.js': main }, options)
      expect(exports.on).toEqual(compile(GAME, { name: 'Game' }))
      return Object.keys(exports)
        .filter((name) => 'Game.tst' in exports[name].files)
        .sort()
    }
    expect(await keepers({})).toEqual(['bare', 'on'])
    expect(await keepers({ sources: true })).toEqual(['bare', 'on', 'plain'])
    await expect(
      publish({ ...FILES, 'main.js': "import './src/Game?sources=no'" }),
    ).rejects.toThrow('`sources` must be true or false, not `no`')
  })
})

test('a dev server always has the sources', async () => {
  const { server } = await startDevServer(scratchFolder(FILES).root, {}, { sources: false })
  expect((await server.ssrLoadModule('/main.js')).game.files).toEqual(GAME)
})

describe('a program without its sources', () => {
  const whole = compile(GAME)
  const program = structuredClone(withoutSources(whole))

  test('had a warning that quoted them', () => {
    expect(whole.warnings[0].frame).toContain('secret beside a warning')
  })

  test.each<[string, (program: Program) => unknown]>([
    ['test', (program) => createHarness(program).test()],
    ['call', (program) => createHarness(program).call('Main.share', 1)],
    ['runScript', (program) => runScript(program, 'Game.tst')],
    ['toPassScripts', (program) => toPassScripts(program)],
    ['formatAsm', formatAsm],
    ['formatListing', formatListing],
  ])('names the option in %s', (_, use) => {
    expect(() => use(program)).toThrow('set the `sources` option')
  })

  test('stops at lines, steps by them, shows its text and places its faults', () => {
    const harness = createHarness(program)
    harness.debug.addBreakpoint({ file: 'Main.jack', line: 7 })
    expect(harness.debug.addBreakpoint({ file: 'Main.jack', line: 15 }).addresses).toEqual([])
    expect(harness.type('A').reason).toBe('breakpoint')
    expect(harness.text()).toBe('A')
    harness.debug.stepInto()
    expect(harness.debug.location().function).toBe('Main.share')
    expect(harness.run().fault).toMatchObject({ code: 3, source: { file: 'Main.jack', line: 12 } })
  })

  test('restarts in place of a live swap, and says why', () => {
    const harness = createHarness(program, { liveSwap: true })
    harness.debug.addBreakpoint({ file: 'Main.jack', line: 7 })
    harness.run({ cycles: 1000 })
    expect(harness.load(whole)).toEqual({
      kind: 'restarted',
      reason: expect.stringContaining('`sources` option'),
    })
  })
})

test("a bundle's text is read in the font of its own `Output`", async () => {
  const { path } = scratchFolder({
    'Game/Main.jack': 'class Main { function void main() { do Output.printChar(65); return; } }',
    'Game/Output.jack': `class Output { function void init() { return; }
      function void printChar(char c) { do Memory.poke(16384, c); return; } }`,
    'main.js': "export { default } from './Game?optimize=size'",
  })
  const bundle = await rollup({
    input: path('main.js'),
    plugins: [nandpack({ cacheDir: false, types: false })],
  })
  const { output } = await bundle.generate({ format: 'es' })
  const harness = createHarness((await importCode(output[0].code)).default)
  harness.run()
  expect([harness.program.lacksSources, harness.text()]).toEqual([true, 'A'])
})
