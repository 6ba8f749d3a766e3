import { renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { version } from '../../package.json'
import { COMMANDS } from '../../packages/cli/src/commands.ts'
import { eventually, submission, workspace } from './bin.ts'

test('help lists every command, and each command its own flags', () => {
  const { nandpack } = workspace()
  const general = nandpack('--help')
  expect(general.status).toBe(0)
  for (const name of Object.keys(COMMANDS)) expect(general.stdout).toContain(`  ${name} `)
  expect(nandpack('run', '--help').stdout).toMatch(/--screen FILE\.png[\s\S]*--no-cache/)
  expect(nandpack('help', 'build').stdout).toContain('-o, --out DIR')
  expect(nandpack('--version').stdout).toBe(`${version}\n`)
})

test.each([
  ['', 'Expected a command'],
  ['biuld P', 'Did you mean `build`?'],
  ['constructor', 'Unknown command'],
  ['build', 'Expected PATH...'],
  ['build Pnog', 'Did you mean `Pong`?'],
  ['build Pong/Main.tst', 'Expected a folder, or a .vm'],
  ['build Pong --optimise size', 'Did you mean `--optimize`?'],
  ['build Pong --optimize fast', 'one of standard, none, speed, size'],
  ['build Pong -o --sizes', '-o needs a value'],
  ['build Pong --listing=no', 'takes no value'],
  ['test --junit Pong/Main.vm Pong', 'needs the name of a .xml file'],
  ['run Pong Pong', 'not also `Pong`'],
  ['run Pong --cycles soon', 'a number of cycles'],
  ['run Pong --set 5', 'ADDR=VALUE'],
  ['run Pong --set 5=70000', '-32768 to 65535'],
  ['run Pong --ram 0-99999', 'from 0 to 24576'],
  ['run Pong --ram 9-3', 'lower address first'],
  ['run Pong --key shift', 'no key `shift`'],
  ['check Pong Pong/Main.vm', 'Expected the .asm file'],
])('`%s` is wrong usage', (line, message) => {
  const { nandpack, list } = workspace(submission('Pong'))
  const { status, stdout, stderr } = nandpack(...line.split(' ').filter(Boolean))
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toContain(message)
  expect(list()).toEqual(['Pong'])
})

test('a pipe gets no colour unless it is forced, and a file name cannot steer the terminal', () => {
  const { nandpack, env } = workspace(submission('a\x1b[2Jb', 2))
  const { stdout, stderr } = nandpack('test', '.')
  expect(stdout).toContain('a\uFFFD[2Jb')
  expect(stdout + stderr).not.toContain('\x1b')
  env.FORCE_COLOR = '1'
  expect(nandpack('test', '.').stdout).toContain('\x1b[31m✗')
})

test('types declares the folders for TypeScript', () => {
  const { nandpack, read, write } = workspace(submission('src/Game'))
  write('node_modules/.keep', '')
  const [{ file }] = nandpack('types', '--json').records
  expect(read(file)).toContain('declare module "*/Game"')
})

test.runIf(process.platform === 'linux')(
  'no command passes over a folder whose name is not UTF-8',
  async () => {
    const { nandpack, start, root, path } = workspace({
      ...submission('Ann'),
      ...submission('Zoe'),
    })
    renameSync(path('Zoe'), Buffer.concat([Buffer.from(root), Buffer.from('/Zoë', 'latin1')]))
    const { output } = start('watch', '.')
    for (const command of ['build', 'test']) {
      const { status, stdout, stderr } = nandpack(command, '.')
      expect(status).toBe(1)
      expect(stdout).toMatch(/✓ .*Ann/)
      expect(stderr).toContain('[name-not-utf8]')
    }
    await eventually(() => output.stderr).toContain('[name-not-utf8]')
  },
)
