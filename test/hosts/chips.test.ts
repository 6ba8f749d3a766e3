import { spawnSync } from 'node:child_process'
import { createChip } from '@nandpack/hdl'
import nandpack from '@nandpack/plugin'
import { rollup } from 'rollup'
import { expect, onTestFinished, test } from 'vitest'
import { SOLVED } from '../../packages/hdl/src/fixtures/solved.ts'
import { toPassScripts } from '../../packages/nandpack/src/matchers/scripts.ts'
import { BROKEN_NOT, chipFolder } from '../support/chips.ts'
import { launchChromium, withoutChromium } from '../support/chromium.ts'
import { toolScript } from '../support/tools.ts'
import { startDevServer } from './dev-server.ts'
import { eventually, importCode, project } from './project.ts'
import { startVitest, VITEST_CONFIG } from './vitest.ts'

test('a bundle runs a chip, and has its sources and scripts only if asked', async () => {
  const { path } = project({
    ...chipFolder('01'),
    '01/Not.hdl': `// secret\n${SOLVED['Not.hdl'].replace('out=out', 'out=out, out=spare')}`,
    'main.js': "export { default } from './01/And.hdl'",
  })
  async function bundled(sources: boolean) {
    const plugins = [nandpack({ cacheDir: false, sources })]
    const bundle = await rollup({ input: path('main.js'), plugins })
    const [{ code }] = (await bundle.generate({})).output
    return { code, chip: (await importCode(code)).default }
  }
  const { code, chip } = await bundled(false)
  expect(code).not.toMatch(/secret|PARTS|compare-to/)
  expect(createChip(chip).set('a', 1).set('b', 1).eval().get('out')).toBe(1)
  expect(() => toPassScripts(chip)).toThrow('`sources` option')
  expect(toPassScripts((await bundled(true)).chip).pass).toBe(true)
})

test('an import has its type', () => {
  const compilerOptions = {
    module: 'esnext',
    moduleResolution: 'bundler',
    skipLibCheck: true,
    noEmit: true,
    types: [],
  }
  const { root } = project({
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'main.ts': `import { createChip } from 'nandpack'
import and from './And.hdl'
import or from './Or.hdl?sources=true'
export const outs: number[] = [and, or].map((chip) => createChip(chip).tick().tock().get('out'))
// @ts-expect-error
and.rom`,
  })
  expect(
    spawnSync(process.execPath, [toolScript('tsc')], { cwd: root, encoding: 'utf8' }),
  ).toMatchObject({ stdout: '', status: 0 })
})

test('Vitest tests a chip again when a part is saved', async () => {
  const { root, write } = project({
    ...chipFolder('01'),
    'vite.config.js': VITEST_CONFIG,
    'and.test.js': `import 'nandpack/vitest'
import { expect, test } from 'vitest'
import and from './01/And.hdl'
test('And', () => expect(and).toPassScripts())`,
  })
  const { output } = startVitest(root, '--watch')
  await eventually(output).toMatch(/1 passed.*Waiting for file changes/s)
  write('01/Not.hdl', BROKEN_NOT)
  await eventually(output).toContain('The part `Not.hdl` differs from the built-in chip')
})

test.skipIf(withoutChromium)('a running chip follows saves of its parts', async () => {
  const { root, write } = project({
    ...chipFolder('01'),
    'index.html': '<script type="module" src="/main.js"></script>',
    'main.js': `import { createChip } from 'nandpack'
import and from './01/And.hdl'
const chip = createChip(and).set('a', 1).eval()
window.outs = [chip.get('out')]
chip.onReload(() => outs.push(chip.get('out'), chip.get('a')))`,
  })
  const { url } = await startDevServer(root, { optimizeDeps: { include: ['nandpack'] } })
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  await page.goto(url)
  const outs = () => eventually(() => page.evaluate('window.outs').catch(() => undefined))
  await outs().toEqual([0])
  write('01/Xor.hdl', 'not a chip')
  write('01/Not.hdl', BROKEN_NOT)
  await outs().toEqual([0, 1, 1])
})
