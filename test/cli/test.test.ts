import { expect, test } from 'vitest'
import { COURSE_DIR } from '../support/course.ts'
import { submission, workspace } from './bin.ts'

const CLASS = {
  ...submission('ann'),
  ...submission('bob <&"b">', 2),
  ...submission('cat'),
  'cat/Main.vm': 'psuh constant 1\n',
  ...submission('dan'),
  'dan/Main.tst': 'repeat {',
  ...submission('eve/late'),
  'eve/Flip.tst': 'load Flip.hdl, eval;',
  'eve/Flip.hdl': 'CHIP Flip { IN a; OUT out; PARTS: Not(in=a, out=out); }',
}

test('goes on past broken submissions, and writes nothing among them', () => {
  const { nandpack, link, list } = workspace({ ...CLASS, ...submission('dee') })
  link('dee/Gone.vm', 'nowhere')
  link('ann/loop', '..')
  const { status, records, stderr } = nandpack('test', '.', '--json')
  expect(
    records.map(({ script, passed, status }) => [script.replaceAll('\\', '/'), passed, status]),
  ).toEqual([
    ['ann/Main.tst', true, 'passed'],
    ['bob <&"b">/Main.tst', false, 'failed'],
    ['cat/Main.tst', false, 'error'],
    ['dan/Main.tst', false, 'error'],
    ['dee', false, 'error'],
    ['eve/Flip.tst', false, 'skipped'],
    ['eve/late/Main.tst', true, 'passed'],
  ])
  expect(status).toBe(1)
  expect(stderr).toMatch(/cat.Main\.vm:1:1: error/)
  expect(stderr).toMatch(/dee.Gone\.vm: error/)
  expect(stderr).toContain('7 scripts: 2 passed, 4 failed, 1 skipped')
  expect(list('ann')).toEqual(['Main.cmp', 'Main.tst', 'Main.vm', 'loop'])
})

test("a failure on the VM shows the program's warnings", () => {
  const { stderr } = workspace({
    'P/Sys.vm': 'function Sys.init 0\ncall Sys.innit 0\nreturn\n',
    'P/P.tst': 'load, repeat 9 { vmstep; }',
  }).nandpack('test', 'P')
  expect(stderr).toMatch(/Sys\.vm:2:1: warning.*Did you mean `Sys.init`/s)
})

test('a failure shows the column and both values', () => {
  const { stdout } = workspace(submission('P', 2)).nandpack('test', 'P')
  expect(stdout).toMatch(/RAM\[5\].*\n +expected +\| +1 \|\n +actual +\| +2 \|/)
})

test('--junit has a suite for each folder, with names kept as text', () => {
  const { nandpack, read } = workspace(CLASS)
  nandpack('test', '.', '--junit', 'reports/all.xml')
  const xml = read('reports/all.xml')
  expect(xml).toContain('<testsuites name="nandpack" tests="6" failures="1" errors="2" time=')
  expect(xml).toContain('<testsuite name="eve" tests="1" failures="0" errors="0" skipped="1"')
  expect(xml).toContain('<testsuite name="bob &#60;&#38;&#34;b&#34;&#62;" tests="1" failures="1"')
  expect(xml).toMatch(/<testcase classname="eve\/late" name="Main.tst" time="[\d.]+"\/>/)
  expect(xml).toMatch(/<error message="Main.vm:1: [^<]*psuh constant 1[^<]*<\/error>/)
})

test('it takes one script, or one program file', () => {
  const { nandpack } = workspace({ ...submission('P'), 'P/Broken.tst': '{' })
  expect(nandpack('test', 'P/Main.tst').status).toBe(0)
  expect(nandpack('test', 'P/Main.vm').status).toBe(0)
  expect(nandpack('test', 'P').status).toBe(1)
})

test('finding nothing to compare is no success', () => {
  const { nandpack } = workspace({ 'A/Main.vm': '', 'B/Idle.tst': 'repeat { ticktock; }' })
  expect(nandpack('test', 'A')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no .tst script'),
  })
  expect(nandpack('test', 'B')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('none passed'),
  })
})

test('a script can read a comparison file elsewhere, but no other kind of file', () => {
  const files = submission('P')
  const { nandpack, write } = workspace({
    ...files,
    'All.cmp': files['P/Main.cmp'],
    'notes.txt': 'private',
  })
  write('P/Main.tst', files['P/Main.tst'].replace('Main.cmp', '"../All.cmp"'))
  expect(nandpack('test', 'P').status).toBe(0)
  write('P/Main.tst', files['P/Main.tst'].replace('Main.cmp', '"../notes.txt"'))
  const { status, stdout, stderr } = nandpack('test', 'P')
  expect(status).toBe(1)
  expect(stdout + stderr).not.toContain('private')
})

test.skipIf(!COURSE_DIR)("the course's projects 7 and 8 pass", () => {
  const { status, stdout } = workspace().nandpack('test', `${COURSE_DIR}/07`, `${COURSE_DIR}/08`)
  expect(stdout).toContain('22 scripts: 22 passed')
  expect(status).toBe(0)
})
