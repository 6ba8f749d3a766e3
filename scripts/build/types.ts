import { dts } from 'rolldown-plugin-dts'
import { CODE_EXTENSIONS, programDeclaration } from '../../packages/builder/src/index.ts'
import { OPTION_VALUES } from '../../packages/core/src/options.ts'
import { bundle, entries } from './bundle.ts'
import { asset, type OutputFile } from './dist.ts'

export async function bundleTypes(): Promise<OutputFile[]> {
  const files = await bundle({
    input: entries('index', 'vite', 'vitest'),
    plugins: dts({
      dtsOnly: true,
      tsconfig: 'tsconfig.json',
      logger: { ...console, info() {}, warn() {} },
    }),
    treeshake: true,
  })
  const index = files.find(({ fileName }) => fileName === 'index.d.ts')
  if (index?.type !== 'chunk') throw new Error('There is no index.d.ts')
  const reference = '/// <reference path="./client.d.ts" />\n'
  return [
    ...files.filter((file) => file !== index),
    asset('index.d.ts', reference + index.code),
    asset('client.d.ts', clientTypes()),
  ]
}

/** The imports that can be known beforehand, and a reference to those that the plugin has seen. */
function clientTypes(): string {
  const switched = ['true', 'false']
  const values = { ...OPTION_VALUES, os: ['bundled', 'none'], strict: switched, sources: switched }
  const queries = Object.entries(values).flatMap(([name, all]) =>
    all.map((one) => `${name}=${one}`),
  )
  const endings = [
    // Of the patterns that match, TypeScript takes the first.
    ...['', '?sources', '?sources=true', '?sources=false'].map((query) => `.hdl${query}`),
    ...CODE_EXTENSIONS,
    // With a final slash, an import can only be of a folder.
    '/',
    ...[...queries, 'program'].flatMap((query) => [`?${query}`, `&${query}`]),
  ]
  return [
    '// @ts-ignore: it is there only once the plugin has seen a folder imported.',
    '/// <reference types=".nandpack" />',
    ...endings.map((ending) => programDeclaration(`*${ending}`)),
    '',
  ].join('\n')
}
