import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { project } from './project.ts'
import { startVitest, VITEST_CONFIG } from './vitest.ts'

const MAIN = `class Main {
  function void main() {
    do Main.sign(1);
    return;
  }
  function int sign(int n) {
    if (n < 0) {
      return -1;
    }
    if (n = 0) {
      return 0;
    }
    return 1;
  }
}`

const testThat = (body: string) => `import { createHarness } from 'nandpack'
import { afterAll, test } from 'vitest'
import game from './Game'
test('runs', () => { const harness = createHarness(game); ${body} })`

test("Vitest adds up the runs and calls of all its files, and keeps off the user's file", async () => {
  const { root, path, write } = project({
    'vitest.config.js': VITEST_CONFIG.replace('cacheDir', "coverage: 'out/jack.lcov', cacheDir"),
    'Game/Main.jack': MAIN,
    // Going back replays the run, and a profile restarts the CPU's counts.
    'run.test.js': testThat(
      'harness.run(); harness.debug.stepBack(); harness.debug.startProfile(); harness.reset(); harness.run()',
    ),
    'call.test.js': `${testThat('')}\nafterAll(() => { createHarness(game).call('Main.sign', -5) })`,
  })
  const vitest = startVitest(root, 'run')
  expect(await vitest.closed, vitest.output()).toEqual([0, null])
  const lcov = readFileSync(path('out/jack.lcov'), 'utf8')
  expect(lcov).toMatch(/^SF:Game.Main\.jack$/m)
  expect(lcov.match(/(?<=^DA:).*/gm)?.join(' ')).toBe('2,2 3,2 4,2 6,3 7,3 8,1 10,2 11,0 13,2')

  write('out/jack.lcov', 'mine')
  const refused = startVitest(root, 'run')
  expect((await refused.closed)[0]).toBe(1)
  expect(refused.output()).toContain('will not replace it')
  expect(readFileSync(path('out/jack.lcov'), 'utf8')).toBe('mine')
})
