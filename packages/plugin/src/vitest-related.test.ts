import { expect, test } from 'vitest'
import { relatePrograms } from './vitest-related.ts'

// Vitest 5 needs a newer Node than the project does, so this stands in for its `mtime` provider.
test('with --sinceLastRun, imported programs count as changed, and scripts do not', async () => {
  const vcs = { findChangedFiles: async (_) => ['/edited.js'] }
  relatePrograms({ config: { changed: true, experimental: { vcsProvider: 'mtime' } }, vcs })
  const files = ['/same.js', '/Max.asm', import.meta.dirname]
  const resolver = { getDependencies: async () => files.map((file) => ({ file })) }
  expect(await vcs.findChangedFiles({ resolver })).toEqual(['/edited.js', ...files.slice(1)])
})
