import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, truncateSync, utimesSync } from 'node:fs'
import { compile } from '@nandpack/compiler'
import { CompileError, MAX_FILE_SIZE } from '@nandpack/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/scratch-folder.ts'
import { Builder, findPrograms, isCodeFile, readSources } from './index.ts'
import { MAX_FILES } from './problems.ts'

const body = (name: string, value: number, callee = '') =>
  `function ${name} 0\npush constant ${value}\npop static ${value % 4}\n${
    callee ? `call ${callee} 0` : 'push static 0'
  }\nreturn\n`

const PROGRAM = { 'P/Main.vm': body('Main.f', 1), 'P/Sys.vm': body('Sys.init', 2, 'Main.f') }

function problemsOf(action: () => unknown) {
  try {
    action()
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    return error.diagnostics.map(({ code, file }) => `${code} ${file.replace(/.*[\\/]/, '')}`)
  }
  return []
}

describe('reading', () => {
  test("takes a folder's own sources and scripts, in code-point order", () => {
    const others = ['._A.vm', 'A.vm~', 'notes.txt', 'sub/C.vm', 'D.vm/E.vm']
    const names = ['b.vm', 'Z.VM', 'P.tst', 'P.cmp', ...others]
    const { root, link } = scratchFolder(Object.fromEntries(names.map((name) => [name, ''])))
    link('.#b.vm', 'user@host.1234')
    expect(Object.keys(readSources(root).files)).toEqual(['P.cmp', 'P.tst', 'Z.VM', 'b.vm'])
  })

  test('follows a link, and lists both of its ends', () => {
    const { path, link } = scratchFolder({ 'shared/Lib.txt': 'text' })
    link('P/Lib.vm', path('shared/Lib.txt'))
    expect(readSources(path('P'))).toMatchObject({
      files: { 'Lib.vm': 'text' },
      inputs: [path('P/Lib.vm'), path('shared/Lib.txt')],
    })
  })

  test('refuses a broken or looping link rather than build without it', () => {
    const { root, link } = scratchFolder({ 'Main.vm': '' })
    link('Gone.vm', 'nowhere')
    link('Loop.vm', 'Loop.vm')
    expect(problemsOf(() => readSources(root))).toEqual([
      'broken-link Gone.vm',
      'unreadable Loop.vm',
    ])
  })

  test.skipIf(process.platform === 'win32')('does not wait for a pipe', () => {
    const { root, path } = scratchFolder({ 'Main.vm': '' })
    execFileSync('mkfifo', [path('Pipe.vm')])
    expect(Object.keys(readSources(root).files)).toEqual(['Main.vm'])
  })

  test('names what is wrong with a path', () => {
    const { path } = scratchFolder({ ...PROGRAM, 'notes.txt': '' })
    expect(problemsOf(() => readSources(path('Q')))).toEqual(['unreadable Q'])
    expect(problemsOf(() => readSources(path('notes.txt')))).toEqual(['not-a-program notes.txt'])
    expect(problemsOf(() => readSources(path('P'), { os: path() }))).toEqual([
      'no-os-classes options',
    ])
  })

  test('checks its limits before reading', () => {
    const { path, write } = scratchFolder()
    const sparse = (name: string, size: number) => {
      write(name, '')
      truncateSync(path(name), size)
    }
    sparse('One/Huge.vm', 2 ** 32)
    for (let n = 0; n < 5; n++) sparse(`Sum/F${n}.vm`, MAX_FILE_SIZE)
    for (let n = 0; n <= MAX_FILES; n++) write(`Many/F${n}.vm`, '')
    expect(
      ['One', 'Sum', 'Many'].flatMap((name) => problemsOf(() => readSources(path(name)))),
    ).toEqual(['file-too-large Huge.vm', 'folder-too-large Sum', 'too-many-files Many'])
  })

  test('finds each program in a tree once, despite links and their loops', () => {
    const names = ['t/b/X.vm', 't/b/c/X.jack', 't/s/X.tst', 't/.git/X.vm', 't/node_modules/X.vm']
    const { path, link } = scratchFolder(
      Object.fromEntries([...names, 'far/X.asm'].map((n) => [n, ''])),
    )
    link('t/a', path('t/b'))
    link('t/b/up', path('t'))
    link('t/near', path('far'))
    link('t/self', 'self')
    expect(findPrograms(path('t'), isCodeFile)).toEqual(['t/b', 't/b/c', 't/near'].map(path))
  })
})

describe('the cache', () => {
  function cached() {
    const folder = scratchFolder(PROGRAM)
    /** As a new process would. */
    const buildAfresh = (options = {}, cacheDir = folder.path('cache')) => {
      const builder = new Builder({ cacheDir })
      const build = builder.build(folder.path('P'), options)
      builder.flush()
      return build
    }
    return { ...folder, buildAfresh }
  }

  test('serves what has not changed, from memory', () => {
    const { path, write } = scratchFolder(PROGRAM)
    const builder = new Builder({ cacheDir: false })
    const first = builder.build(path('P'))
    expect(first.compiled).toEqual(['Main.vm', 'Sys.vm'])
    expect(builder.build(path('P')).program).toBe(first.program)
    write('P/Main.vm', body('Main.f', 3))
    expect(builder.build(path('P')).compiled).toEqual(['Main.vm'])
  })

  test("serves another folder's copy of a file", () => {
    const copy = { 'Q/Main.vm': PROGRAM['P/Main.vm'], 'Q/Sys.vm': body('Sys.init', 3, 'Main.f') }
    const { path } = scratchFolder({ ...PROGRAM, ...copy })
    const builder = new Builder({ cacheDir: false })
    builder.build(path('P'))
    expect(builder.build(path('Q')).compiled).toEqual(['Sys.vm'])
    expect(builder.build(path('P')).compiled).toEqual([])
  })

  test('serves it from disk, by content and options and never by time', () => {
    const { buildAfresh, write, path } = cached()
    utimesSync(path('P/Main.vm'), 1, 1)
    const { program } = buildAfresh()
    expect(buildAfresh().compiled).toEqual([])
    expect(buildAfresh().program).toStrictEqual(program)
    write('P/Main.vm', body('Main.f', 3))
    utimesSync(path('P/Main.vm'), 1, 1)
    expect(buildAfresh().compiled).toEqual(['Main.vm'])
    expect(buildAfresh({ optimize: 'none' }).compiled).toEqual(['Main.vm', 'Sys.vm'])
    expect(readdirSync(path('P'))).toEqual(['Main.vm', 'Sys.vm'])
  })

  test.each<[string, (bytes: Buffer, other: Buffer) => Uint8Array]>([
    ['empty', () => Buffer.alloc(0)],
    ['cut short', (bytes) => bytes.subarray(0, -9)],
    ['changed in one bit', (bytes) => bytes.map((byte, at) => (at === 200 ? byte ^ 1 : byte))],
    ["another's", (_, other) => other],
  ])('takes an entry that is %s as missing, and mends it', (_, damage) => {
    const { buildAfresh, write, path } = cached()
    const { program } = buildAfresh()
    const names = readdirSync(path('cache')).map((name) => `cache/${name}`)
    const contents = names.map((name) => readFileSync(path(name)))
    names.forEach((name, n) => void write(name, damage(contents[n], contents.at(n - 1) as Buffer)))
    expect(buildAfresh()).toMatchObject({ program, compiled: ['Main.vm', 'Sys.vm'] })
    expect(buildAfresh().compiled).toEqual([])
  })

  test('builds where it cannot write', () => {
    const { buildAfresh, path } = cached()
    expect(buildAfresh({}, path('P/Main.vm/cache')).program).toEqual(buildAfresh().program)
  })

  test("a change to a class is seen in its cached callers' warnings", () => {
    const ball = (heading) => `class Ball { ${heading} size() { return 1; } }`
    const { path, write } = scratchFolder({
      'P/Main.jack': 'class Main { function int main() { var Wall w; return Ball.size(); } }',
    })
    for (const [heading, codes] of [
      ['function int', ['unknown-type']],
      ['method int', ['unknown-type', 'method-as-function']],
      ['function char', ['unknown-type']],
    ]) {
      write('P/Ball.jack', ball(heading))
      const builder = new Builder({ cacheDir: path('cache') })
      const { warnings } = builder.build(path('P')).program
      builder.flush()
      expect(warnings.map(({ code }) => code)).toEqual(codes)
      expect(warnings).toEqual(compile(readSources(path('P')).files).warnings)
    }
  })

  test('after random edits, an incremental build equals a clean one', () => {
    const classes = fc.constantFrom('Sys', 'Main', 'A', 'Math')
    const edit = fc.record({
      name: classes,
      place: fc.constantFrom('P', 'P', 'os'),
      kind: fc.constantFrom('write', 'write', 'write', 'jack', 'break', 'delete'),
      value: fc.nat(5),
      callee: fc.option(classes),
      restart: fc.boolean(),
      options: fc.record({
        optimize: fc.constantFrom('standard', 'standard', 'none', 'size'),
        bootstrap: fc.constantFrom('auto', 'none'),
        os: fc.constantFrom('none', 'bundled', 'folder'),
      }),
    })
    const outcome = (action: () => unknown) => {
      const problems = problemsOf(action)
      return problems.length > 0 ? problems : action()
    }
    const property = fc.property(fc.array(edit, { minLength: 12, maxLength: 12 }), (edits) => {
      const { path, write, remove } = scratchFolder({ ...PROGRAM, 'os/B.vm': body('B.init', 0) })
      let builder = new Builder({ cacheDir: path('cache') })
      for (const { name, place, kind, value, callee, restart, options } of edits) {
        for (const file of readdirSync(path(place))) {
          if (file.startsWith(`${name}.`)) remove(`${place}/${file}`)
        }
        const vm = body(`${name}.init`, value, callee ? `${callee}.init` : '')
        const jack = `class ${name} { function int init() { return ${value}; } }`
        if (kind === 'jack') write(`${place}/${name}.jack`, jack)
        else if (kind !== 'delete') write(`${place}/${name}.vm`, kind === 'write' ? vm : 'pop')
        if (restart) {
          builder.flush()
          builder = new Builder({ cacheDir: path('cache') })
        }
        const os = options.os === 'folder' ? path('os') : options.os
        const { files, osFiles } = readSources(path('P'), { os })
        expect(outcome(() => builder.build(path('P'), { ...options, os }).program)).toEqual(
          outcome(() => compile(files, { ...options, name: 'P', osFiles })),
        )
      }
      builder.flush()
    })
    fc.assert(property, { seed: 1, numRuns: 15 })
  })
})
