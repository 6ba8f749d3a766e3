// The setup file that the plugin's `coverage` option adds to Vitest.
import { startCoverage } from '@nandpack/harness'
import { afterAll, beforeEach } from 'vitest'

const coverage = startCoverage()

// A file's `meta` is what Vitest carries from a worker to the reporters, from a browser too.
let meta = {}
// Versions of Vitest differ in how they hand the file to `afterAll`.
beforeEach(({ task }) => {
  meta = task.file.meta
})
// Hooks run in reverse, so this one follows the user's.
afterAll(() => {
  Object.assign(meta, { nandpackCoverage: coverage.report() })
})
