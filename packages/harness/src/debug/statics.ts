import { modulesOf, staticAddresses } from '@nandpack/compiler'
import { type Program, stemOf } from '@nandpack/core'

/** Addresses by name: `Game.score` where the source has names, else `Game.0`, or assembly's own. */
export function staticsByName(program: Program): Map<string, number> {
  const modules = modulesOf(program)
  if (modules.length === 0) {
    return new Map(program.dataSymbols.map((name) => [name, program.symbols[name]]))
  }
  const statics = new Map<string, number>()
  staticAddresses(program).forEach((addresses, file) => {
    const { source, names } = modules[file]
    for (const [index, address] of [...addresses].sort(([a], [b]) => a - b)) {
      statics.set(`${stemOf(source.name)}.${names?.statics[index].name ?? index}`, address)
    }
  })
  return statics
}
