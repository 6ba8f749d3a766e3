import { existsSync } from 'node:fs'
import { compile } from '@nandpack/compiler'
import nandpack, { type PluginOptions } from '@nandpack/plugin'
import { rollup } from 'rollup'
import { build, type Rolldown } from 'vite'
import { describe, expect, onTestFinished, test } from 'vitest'
import { launchChromium, withoutChromium } from '../support/chromium.ts'
import { scratchFolder } from '../support/scratch-folder.ts'
import { startDevServer } from './dev-server.ts'
import { eventually, importCode, programFiles, resultOf, returning, SYS } from './project.ts'

const resolve = { tsconfigPaths: true }

const viteBuild = (ssr: boolean) => async (root: string, options?: PluginOptions) => {
  const built = (await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [nandpack({ cacheDir: false, ...options })],
    resolve,
    build: {
      write: false,
      minify: true,
      ssr,
      rollupOptions: { input: `${root}/main.js`, preserveEntrySignatures: 'strict' },
    },
  })) as Rolldown.RolldownOutput
  return importCode(built.output[0].code)
}

/** Each gives the exports of the project's main.js. */
const HOSTS = {
  'Vite build': viteBuild(false),
  'Vite SSR build': viteBuild(true),
  async 'Vite SSR in dev'(root: string, options?: PluginOptions) {
    const { server } = await startDevServer(root, { resolve }, options)
    return server.ssrLoadModule('/main.js')
  },
  async Rollup(root: string, options?: PluginOptions) {
    const plugins = [nandpack({ cacheDir: false, ...options })]
    const bundle = await rollup({ input: `${root}/main.js`, plugins, onwarn() {} })
    return importCode((await bundle.generate({})).output[0].code)
  },
}

const exporting = (...specifiers: string[]) => ({
  'main.js': `${specifiers.map((from, n) => `import p${n} from ${JSON.stringify(from)}\n`).join('')}
export const all = [${specifiers.map((_, n) => `p${n}`)}]`,
})

describe.each(Object.entries(HOSTS))('%s', (_, load) => {
  test('a folder is the program that compile() gives, whatever its text holds', async () => {
    const text = '</script> `$x` \\ \u2028 __VITE_ASSET__a__ import.meta.env process.env.NODE_ENV é'
    const files = {
      'Main.vm': `${returning(7)}// ${text}\n//# sourceMappingURL=x.map\n`,
      'Sys.vm': SYS + returning(1, '__proto__'),
    }
    const folder = scratchFolder(exporting('./Seven'))
    for (const [name, source] of Object.entries(files)) folder.write(`Seven/${name}`, source)
    const { all } = await load(folder.root, { sources: true })
    expect(all[0]).toEqual(compile(files, { name: 'Seven' }))
    expect(resultOf(all[0])).toBe(7)
  })

  test('any folder name works', async () => {
    const names = ['a b', "it's", 'C#', 'naïve 日本', 'x.json', 'v1.2', 'x.css', 'x.vm']
    if (process.platform !== 'win32') names.push('say "hi"')
    const files = Object.assign({}, ...names.map((name, index) => programFiles(name, index)))
    const { root } = scratchFolder({ ...files, ...exporting(...names.map((name) => `./${name}`)) })
    const { all } = await load(root)
    expect(all.map(resultOf)).toEqual(names.map((_, index) => index))
    expect(all.map(({ name }) => name)).toEqual(names)
  })

  test('single files, folders outside the root, and folders in packages', async () => {
    const { path } = scratchFolder({
      ...programFiles('Outside', 1),
      ...programFiles('app/node_modules/games/Two', 2),
      'app/node_modules/games/package.json': '{"name":"games"}',
      'app/one/Three.VM': SYS + returning(3),
      'app/one/Three.tst': '',
      'app/one/Other.vm': 'nonsense',
      'app/Four.asm': '@4\nD=A\n@5\nM=D\n',
      'app/Five.hack': '0000000000000101\n1110110000001000\n',
      'app/main.js': exporting(
        '../Outside',
        'games/Two',
        './one/Three.VM',
        './Four.asm',
        './Five.hack',
      )['main.js'],
    })
    const { all } = await load(path('app'), { sources: true })
    expect(all.map(resultOf)).toEqual([1, 2, 3, 4, 5])
    expect(Object.keys(all[2].files)).toEqual(['Three.VM', 'Three.tst'])
  })

  test("a query overrides the plugin's options, and its os starts from the importer", async () => {
    const { root } = scratchFolder({
      'src/P/Sys.vm': SYS,
      'src/my os/Main.vm': returning(9),
      'src/list.js': exporting(
        './P?os=./my os',
        './P/Sys.vm?optimize=standard&os=./my os',
        './P?bootstrap=jump',
      )['main.js'],
      'main.js': "export { all } from './src/list.js'",
    })
    const { all } = await load(root, { optimize: 'none', os: 'none' })
    expect(all.map(resultOf)).toEqual([9, 9, 'fault'])
    expect(all.map(({ options }) => [options.optimize, options.bootstrap])).toEqual([
      ['none', 'auto'],
      ['standard', 'auto'],
      ['none', 'jump'],
    ])
    expect(JSON.stringify(all)).not.toContain(root)
  })

  test('a broken link is named with its folder', async () => {
    const { root, link } = scratchFolder({ ...programFiles('P', 1), ...exporting('./P') })
    link('P/Gone.vm', 'nowhere')
    await expect(load(root)).rejects.toThrow(/P\/Gone\.vm: error/)
  })

  test('a script of the same name wins over the folder', async () => {
    const files = { ...programFiles('P', 1), 'P.js': 'export default "script"' }
    const { all } = await load(scratchFolder({ ...files, ...exporting('./P') }).root)
    expect(all).toEqual(['script'])
  })

  test('a folder wins over JSON, over its importer, and over a name in another case', async () => {
    const { root, link } = scratchFolder({
      ...programFiles('Game', 1),
      'Game.json': '{}',
      ...programFiles('Pong', 2),
      'pong.js': "export { default } from './Pong'",
      ...programFiles('Same', 3),
      'Same.js': "export { default } from './Same'",
      ...exporting('./Game', './Game?optimize=none', './pong.js', './Pong', './Same', './Same/'),
    })
    // What a disk that ignores case does by itself.
    if (!existsSync(`${root}/Pong.js`)) link('Pong.js', 'pong.js')
    expect((await load(root)).all.map(resultOf)).toEqual([1, 1, 2, 2, 3, 3])
  })

  test('tsconfig paths, #imports and exports lead to folders', async () => {
    const imports = { '#games/*': './games/*', '#one': './games/One', '#far': 'games/two' }
    const exports = {
      '.': './all/Two',
      './two': { require: './all/Three', import: './all/Two' },
      './*': './all/*',
    }
    const paths = { '@/*': ['./nowhere/*', './games/*'], one: ['./games/One'] }
    const { root } = scratchFolder({
      'package.json': JSON.stringify({ name: 'app', imports, exports: { './*': './games/*' } }),
      'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
      'tsconfig.app.json': '{ "extends": "./base.json", /* comment */ "include": ["."] }',
      'base.json': JSON.stringify({ compilerOptions: { allowJs: true, paths } }),
      'games/One/Any.vm': SYS + returning(1),
      'games/One.json': '{}',
      'node_modules/games/package.json': JSON.stringify({ name: 'games', exports }),
      ...programFiles('node_modules/games/all/Two', 2),
      ...programFiles('node_modules/games/all/Three', 3),
      ...programFiles('node_modules/games/Three', 9),
      ...exporting(
        ...['@/One', 'one', '@/One?optimize=size', '#games/One', '#one', 'app/One'],
        ...['#far', 'games', 'games/two', 'games/Three'],
      ),
    })
    expect((await load(root)).all.map(resultOf)).toEqual([1, 1, 1, 1, 1, 1, 2, 2, 2, 3])
  })

  test.each([
    ['./P', {}, /P\/Main\.vm:2:\d+: error[\s\S]*Main\.vm:3:\d+: error/],
    ['./Q?optimise=size', {}, /not `optimise`/],
    ['./Loud?strict', {}, /error[^\n]*refuse `PUSH`/],
    ['./Q?optimize=fast', {}, /not `fast`/],
    ['./Q?os=./nowhere', {}, /no-os-classes/],
    ['./Q', { exclude: /Q$/ }, /resolve|Failed to load/],
  ])('%s with %o is refused', async (specifier, options, message) => {
    const { root } = scratchFolder({
      'P/Main.vm': 'function Main.value 0\npop constant 1\npush temp 8\n',
      'Loud/Main.vm': 'PUSH constant 1\n',
      ...programFiles('Q', 1),
      ...exporting(specifier),
    })
    await expect(load(root, options)).rejects.toThrow(message)
  })
})

describe.each(Object.entries(HOSTS).slice(0, 3))('%s', (_, load) => {
  test('a glob with ?program gives folders, and ?raw still gives text', async () => {
    const { root } = scratchFolder({
      ...programFiles('all/A', 1),
      ...programFiles('all/B', 2),
      'main.js': `export { default as text } from './all/A/Sys.vm?raw'
export const found = import.meta.glob('./all/*/*.vm', { query: '?program', import: 'default', eager: true })`,
    })
    const { found, text } = await load(root)
    expect([...new Set(Object.values(found))].map(resultOf)).toEqual([1, 2])
    expect(text).toBe(SYS)
  })
})

test.each(Object.entries(HOSTS).slice(0, 2))('%s keeps to what a map says', async (_, load) => {
  const { root, write } = scratchFolder({
    'node_modules/games/package.json': '{ "exports": { "./Game": "./Game.json" } }',
    'node_modules/games/Game.json': '"data"',
    ...programFiles('node_modules/games/Game', 1),
    ...programFiles('node_modules/games/Private', 2),
    ...exporting('games/Game'),
  })
  expect((await load(root)).all).toEqual(['data'])
  write('main.js', exporting('games/Private')['main.js'])
  await expect(load(root)).rejects.toThrow(/Private/)
})

test.skipIf(withoutChromium)("a page gets a dependency's programs, and hidden ones", async () => {
  const inPackage = {
    'package.json': '{ "name": "arcade", "exports": "./index.js" }',
    'index.js': exporting('./One', './two/Two.vm', './Bare?os=./os', './Script', './old.cjs')[
      'main.js'
    ],
    ...programFiles('One', 1),
    'two/Two.vm': SYS + returning(2),
    'old.cjs': "module.exports = require('./two').default",
    'Bare/Sys.vm': SYS,
    'os/Main.vm': returning(3),
    ...programFiles('Script', 9),
    'Script.js': 'module.exports = "script"',
  }
  const { root, write } = scratchFolder({
    'index.html': '<script type="module" src="/main.js"></script>',
    'main.js': `import { all } from 'arcade'
import game from './Game'
import same from './Same.js'
globalThis.all = [...all, game, same].map((one) => one.files?.['Main.vm'] ?? one.name ?? one)`,
    ...programFiles('Game', 4),
    'Game.json': '{}',
    ...programFiles('Same', 5),
    'Same.js': "export { default } from './Same'",
  })
  for (const [name, text] of Object.entries(inPackage)) write(`node_modules/arcade/${name}`, text)
  const [{ url }, browser] = await Promise.all([startDevServer(root), launchChromium()])
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  await page.goto(url)
  const all = () => page.evaluate('globalThis.all').catch(() => undefined)
  await eventually(all).toEqual([
    returning(1),
    'Two',
    'Bare',
    'script',
    'two',
    returning(4),
    returning(5),
  ])
  write('Same/Main.vm', returning(6))
  await eventually(all).toContain(returning(6))
})
