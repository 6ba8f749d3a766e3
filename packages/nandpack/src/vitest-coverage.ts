// The setup file that the plugin's `coverage` option adds to Vitest.
import { startCoverage } from '@nandpack/harness'
import { afterEach } from 'vitest'

const coverage = startCoverage()

// A file's `meta` is what Vitest carries from a worker to the reporters, from a browser too.
afterEach(({ task }) => {
  Object.assign(task.file.meta, { nandpackCoverage: coverage.report() })
})
