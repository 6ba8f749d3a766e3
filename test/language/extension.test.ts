import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { unzipSync } from 'fflate'
import { expect, onTestFinished, test } from 'vitest'
import { bundleCli } from '../../scripts/build/cli.ts'
import { packExtension } from '../../scripts/vsix/pack.ts'
import { submission, workspace } from '../cli/bin.ts'
import { LspClient } from '../support/lsp-client.ts'

test('the .vsix holds all that it names, and its command needs nothing installed', async () => {
  const vsix = await packExtension({ cli: await bundleCli() })
  const { path, read, root, env } = workspace({ ...unzipSync(vsix), ...submission('Sum', 2) })
  const { main, contributes } = JSON.parse(read('extension/package.json'))
  const named = [
    main,
    ...contributes.grammars.map(({ path }) => path),
    ...contributes.languages.map(({ configuration }) => configuration),
  ]
  expect(named.filter((name) => !existsSync(path(`extension/${name}`)))).toEqual([])
  const code = readFileSync(path(`extension/${main}`), 'utf8')
  for (const { command } of contributes.commands) expect(code).toContain(command)

  const cli = path('extension/dist/cli/nandpack.cjs')
  const { stdout } = spawnSync(process.execPath, [cli, 'test', 'Sum/Main.tst', '--json'], {
    cwd: root,
    env,
    encoding: 'utf8',
  })
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'failed',
    details: expect.stringContaining('expected'),
    mismatch: {
      file: 'Main.cmp',
      line: 2,
      cells: [{ column: 'RAM[5]', expected: '1', actual: '2' }],
    },
    diagnostics: [],
  })

  const client = new LspClient([cli, 'lsp', '--stdio', '--os=bundled'], { cwd: root, env })
  onTestFinished(() => void client.child.kill())
  await client.initialize()
  expect(await client.open('untitled:1', 'class', 'jack')).not.toEqual([])
})
