import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { inRepository } from '../support/repository.ts'
import { toolScript } from '../support/tools.ts'
import { programFiles, project } from './project.ts'

/** Laid out as Vite's React template is, and never built. */
function freshClone(main: string) {
  const compilerOptions = {
    tsBuildInfoFile: './node_modules/.tmp/tsconfig.app.tsbuildinfo',
    types: ['vite/client'],
    module: 'esnext',
    moduleResolution: 'bundler',
    skipLibCheck: true,
    noEmit: true,
    paths: { tennis: ['./src/Tennis'] },
  }
  const folder = project({
    'package.json': '{ "type": "module", "imports": { "#tennis": "./src/Tennis" } }',
    'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    'tsconfig.app.json': JSON.stringify({ compilerOptions, include: ['src'] }),
    'src/main.ts': `import type { Program } from 'nandpack'\n${main}`,
    ...programFiles('src/Tennis', 1),
    ...programFiles('node_modules/games/Far', 2),
  })
  folder.link('node_modules/vite', inRepository('node_modules/vite'))
  return (script: string, ...args: string[]) =>
    spawnSync(process.execPath, [script, ...args], { cwd: folder.root, encoding: 'utf8' })
}

const TSC = toolScript('tsc')

test("the README's step types every folder that a fresh clone imports", () => {
  const names = ['./Tennis', '#tennis', 'tennis', 'games/Far', './Tennis?os=../os']
  const run = freshClone(
    `${names.map((name, n) => `import p${n} from '${name}'\n`).join('')}
export const all: Program[] = [${names.map((_, n) => `p${n}`)}]`,
  )
  expect(run(TSC, '-b').stdout).toContain("Cannot find module './Tennis'")
  const step = /scripts\.prebuild="nandpack (.*?)"/.exec(
    readFileSync(inRepository('README.md'), 'utf8'),
  )
  const { stdout } = run(inRepository('dist/cli/nandpack.cjs'), step?.[1] as string)
  expect(stdout).toContain('Declared 2 programs')
  expect(run(TSC, '-b')).toMatchObject({ stdout: '', status: 0 })
})

test('an import that ends in a slash needs no step', () => {
  const run = freshClone("import tennis from './Tennis/'\nexport const program: Program = tennis")
  expect(run(TSC, '-b')).toMatchObject({ stdout: '', status: 0 })
})
