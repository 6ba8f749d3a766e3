import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { project } from '../hosts/project.ts'
import { REPOSITORY } from '../support/repository.ts'
import { scratchFolder } from '../support/scratch-folder.ts'
import { npmScript } from '../support/tools.ts'

const readme = readFileSync(join(REPOSITORY, 'README.md'), 'utf8')

/** A project made of the README's code blocks, each in the file that its first line names. */
function readersProject() {
  const blocks = [...readme.matchAll(/```js\n\/\/ (\S+)\n([^`]+)```/g)]
  const folder = project(Object.fromEntries(blocks.map(([, name, code]) => [name, code])))
  const cwd = folder.path('.')
  cpSync(join(REPOSITORY, 'playground/examples/FunctionCalls'), join(cwd, 'FunctionCalls'), {
    recursive: true,
  })
  const env = { ...process.env, NO_COLOR: '1', XDG_CACHE_HOME: join(cwd, '.cache') }
  return (script: string, ...args: string[]) =>
    execFileSync(process.execPath, [script, ...args], { cwd, env, encoding: 'utf8' })
}

const inRepository = (path: string) => join(REPOSITORY, path)

test('the first example prints what it says', () => {
  const node = readersProject()
  node(inRepository('node_modules/vite/bin/vite.js'), 'build', '--ssr', 'main.js')
  expect(node('dist/main.js')).toBe(`${/\/\/ (\d+)\n/.exec(readme)?.[1]}\n`)
})

test('its test file passes in Vitest', () => {
  const output = readersProject()(inRepository('node_modules/vitest/vitest.mjs'), 'run')
  expect(output).toMatch(/Tests +2 passed/)
})

test('its commands succeed', () => {
  const node = readersProject()
  const commands = [...readme.matchAll(/^npx nandpack ([^#\n]+)/gm)]
  const outputs = commands.map(([, line]) =>
    node(inRepository('dist/cli/nandpack.cjs'), ...line.trim().split(' ')),
  )
  expect(outputs).toHaveLength(3)
  expect(outputs.join()).toContain('135')
})

test('its flag lets an npm that refuses git URLs, as 12 does, install from one', () => {
  const { path } = scratchFolder({
    'clone/package.json': '{ "name": "nandpack", "version": "1.0.0" }',
    'app/package.json': '{}',
    'app/.npmrc': 'allow-git=none\naudit=false\nupdate-notifier=false\n',
  })
  const author = [
    '-c',
    'user.name=a',
    '-c',
    'user.email=a@example.com',
    '-c',
    'commit.gpgsign=false',
  ]
  for (const step of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'First'],
  ]) {
    execFileSync('git', [...author, ...step], { cwd: path('clone') })
  }
  const args = /`npm (install [^`]*) GIT_URL`/.exec(readme)?.[1].split(' ') ?? []
  const url = `git+${pathToFileURL(path('clone'))}`
  execFileSync(process.execPath, [npmScript(), ...args, url], { cwd: path('app') })
  expect(existsSync(path('app/node_modules/nandpack/package.json'))).toBe(true)
})

test('every link in the manual leads to a page, and to a heading if it names one', () => {
  const pages = readdirSync(inRepository('docs')).filter((name) => name.endsWith('.md'))
  const anchorsIn = (path: string) =>
    (readFileSync(path, 'utf8').match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap((page) => {
    const from = inRepository(page)
    const links = [...readFileSync(from, 'utf8').matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)]
    return links.flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(from), file) : from
      return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor))
        ? []
        : `${page}: ${link}`
    })
  })
  expect(broken).toEqual([])
})
