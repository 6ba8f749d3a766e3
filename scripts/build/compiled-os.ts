import type { PluginContext } from 'rolldown'
import { bundledClass } from '../../packages/compiler/src/bundled-os.ts'
import { serialize, throwIfErrors } from '../../packages/core/src/index.ts'
import { OS_SOURCES } from '../../packages/os/src/index.ts'

/** The code that stands in for bundled-os.ts. Each class stays text until a program needs it. */
export function compiledOs(expressionOf: (text: string) => string): string {
  const entry = (key: string, data: object): string =>
    `'${key}': () => ${expressionOf(serialize(data))}`
  const entries = Object.keys(OS_SOURCES).flatMap((file) => {
    const objects = (['none', 'standard'] as const).map((mode) => {
      const { classInfo: _, ...compiled } = bundledClass(file, mode)
      throwIfErrors(compiled.diagnostics)
      return entry(`${mode} ${file}`, compiled)
    })
    // The debug information is the same in both modes.
    const { classInfo } = bundledClass(file, 'standard')
    return [...objects, entry(file, { classInfo })]
  })
  return `import { deserialize } from '@nandpack/core'
const texts = { ${entries.join(',\n')} }
const classes = {}
export function bundledClass(file, mode) {
  const key = mode + ' ' + file
  return (classes[key] ??= { ...deserialize(texts[key]()), ...deserialize(texts[file]()) })
}`
}

/** An expression that reads the text from a file beside a CommonJS chunk. */
export function inFile(context: PluginContext, source: string): string {
  const name = context.getFileName(context.emitFile({ type: 'asset', name: 'os.json', source }))
  return `process.getBuiltinModule('node:fs').readFileSync(__dirname + '/${name}', 'utf8')`
}
