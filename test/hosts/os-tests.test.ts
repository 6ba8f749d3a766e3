import { createHarness } from '@nandpack/scripts'
import { expect, test } from 'vitest'
import { mathJack, mathTest } from '../support/os-test.ts'
import { scratchFolder } from '../support/scratch-folder.ts'
import { startDevServer } from './dev-server.ts'
import { eventually } from './project.ts'

test("an imported MathTest tests the user's Math, and follows it", async () => {
  const { root, write } = scratchFolder({
    ...mathTest(),
    'main.js': `export { default as own } from './MathTest'
      export { default as bundled } from './MathTest?os=bundled'`,
  })
  const { server } = await startDevServer(root)
  async function statuses() {
    const { own, bundled } = await server.ssrLoadModule('/main.js')
    return [own, bundled].map((program) => createHarness(program).test()[0].status)
  }
  expect(await statuses()).toEqual(['error', 'passed'])
  write('Math.jack', mathJack(3))
  await eventually(statuses).toEqual(['passed', 'passed'])
  write('Math.jack', mathJack(4))
  await eventually(statuses).toEqual(['failed', 'passed'])
})
