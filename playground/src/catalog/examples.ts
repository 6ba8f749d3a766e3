import { decodeText } from '@nandpack/builder/portable'
import { followProgram, latestProgram, type Program } from '@nandpack/core'
import { effect } from '@preact/signals'
import { notify } from '../state/notices.ts'
import { delivered, exampleIds, pathOf, programId } from './catalog.ts'

// A glob cannot match a folder, so `?program` makes each file stand for the folder that it is in.
const importers = import.meta.glob<Program>('../../examples/**/*.{vm,jack,nut,asm,hack}', {
  query: '?program',
  import: 'default',
})

const examples = new Map(
  Object.entries(importers).map(([path, importer]) => [
    `example:${path.slice('../../examples/'.length, path.lastIndexOf('/'))}`,
    importer,
  ]),
)

/** An example stays followed once opened: a save to one that nobody follows reloads the page. */
const followed: Set<string> = import.meta.hot?.data.followed ?? new Set()

function deliver(id: string, program: Program): void {
  if (programId.peek() !== id) return
  const { files, options, osFiles } = program
  delivered.value = { id, folder: { files, options, osFiles, program } }
}

/** The plugin gives nothing of a program that has an error, so its files come from the dev server. */
async function deliverUnbuilt(id: string): Promise<void> {
  const folder = `../../examples/${pathOf(id)}/`
  const paths = Object.keys(import.meta.glob('../../examples/**/*.{vm,jack,nut,asm,hack,tst,cmp}'))
  const names = paths.flatMap((path) => (path.startsWith(folder) ? path.slice(folder.length) : []))
  const read = async (name: string): Promise<[string, string]> => {
    const response = await fetch(new URL(folder + encodeURIComponent(name), import.meta.url))
    return [name, decodeText(await response.arrayBuffer())]
  }
  const before = delivered.peek()
  const texts = await Promise.all(names.filter((name) => !name.includes('/')).map(read))
  const isOvertaken = delivered.peek() !== before && delivered.peek()?.folder.program
  if (programId.peek() !== id || isOvertaken) return
  delivered.value = { id, folder: { files: Object.fromEntries(texts), options: {} } }
}

async function open(id: string, importer: () => Promise<Program>): Promise<void> {
  try {
    const program = latestProgram(await importer())
    if (!followed.has(id)) followProgram(program, (next) => deliver(id, next))
    followed.add(id)
    if (delivered.peek()?.folder.program !== program) deliver(id, program)
  } catch {
    if (import.meta.hot) return deliverUnbuilt(id)
    notify({ text: `${pathOf(id)} could not be loaded. Reload the page to try again.` })
  }
}

export function followExamples(): void {
  exampleIds.value = [...examples.keys()]
  const stop = effect(() => {
    const id = programId.value ?? ''
    const importer = examples.get(id)
    if (importer) void open(id, importer)
  })
  import.meta.hot?.on('vite:error', () => {
    const id = programId.peek() ?? ''
    if (examples.has(id)) void deliverUnbuilt(id)
  })
  import.meta.hot?.dispose((data) => {
    data.followed = followed
    stop()
  })
}

// A file that comes or goes changes the glob, and so this module.
if (import.meta.hot) import.meta.hot.accept((next) => next?.followExamples())
