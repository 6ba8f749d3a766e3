import type { Plugin } from 'rolldown'

/** Functions that many runs never call, where they are imported. Each group gets a file. */
const DEFERRED = [
  { by: 'compiler/src/compile.ts', from: './optimizer/optimize.ts', names: ['optimize'] },
  { by: 'compiler/src/front-ends.ts', from: '@nandpack/jack', names: ['compileJack'] },
  { by: 'compiler/src/front-ends.ts', from: '@nandpack/nut', names: ['compileNut'] },
  { by: 'compiler/src/image.ts', from: '@nandpack/assembler', names: ['assembleFile', 'readHack'] },
  { by: 'cli/src/build/outputs.ts', from: '@nandpack/game', names: ['formatHtml'] },
  { by: 'scripts/src/targets.ts', from: './chip/entries.ts', names: ['chipTarget'] },
  {
    by: 'scripts/src/chip-results.ts',
    from: './chip/entries.ts',
    names: ['chipVerdict', 'diagnoseChip'],
  },
  { by: 'emulator/src/cpu/load-tier.ts', from: './wasm/tier.ts', names: ['wasmTier'] },
  { by: 'emulator/src/cpu/wasm/wasm-machine.ts', from: './jit.ts', names: ['createJit'] },
  { by: 'core/src/code-frame.ts', from: '@babel/code-frame', names: ['codeFrameColumns'] },
]

const [STAND_IN, ENTRY] = ['\0stand-in:', '\0deferred:']

/**
 * Node parses all of each file that it loads, which takes longer than a small build. `import()`
 * would make `compile` asynchronous, so in CommonJS we put a function that calls `require` in place
 * of each of these.
 */
export function loadOnFirstCall(): Plugin {
  const modules = new Map<string, string>()
  return {
    name: 'load-on-first-call',
    async resolveId(source, importer = '') {
      if (importer.startsWith(STAND_IN)) return { id: source, external: true }
      if (source.startsWith(ENTRY)) return source
      const path = importer.replaceAll('\\', '/')
      const group = DEFERRED.find(({ by, from }) => from === source && path.endsWith(by))
      const module = group && (await this.resolve(source, importer))
      if (!module) return null
      const names = group.names.join()
      modules.set(names, module.id)
      return STAND_IN + names
    },
    load(id) {
      const names = id.slice(id.indexOf(':') + 1)
      if (id.startsWith(ENTRY)) {
        return `export { ${names} } from ${JSON.stringify(modules.get(names))}`
      }
      if (!id.startsWith(STAND_IN)) return null
      const fileName = `${names.split(',')[0]}.cjs`
      this.emitFile({ type: 'chunk', id: ENTRY + names, fileName })
      const loaded = `(loaded ??= require('./${fileName}'))`
      const functions = names
        .split(',')
        .map((name) => `export const ${name} = (...args) => ${loaded}.${name}(...args)`)
      return ['let loaded', ...functions].join('\n')
    },
  }
}
