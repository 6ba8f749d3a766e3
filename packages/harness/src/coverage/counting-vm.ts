import type { ReferenceVm } from '@nandpack/emulator'
import type { VmModule } from '@nandpack/vm'
import { pathOf, startedCoverage, type Whereabouts } from './coverage.ts'

/** Has a reference VM tell the started coverage, if there is one, what it runs. */
export function countCommands(vm: ReferenceVm, modules: VmModule[], where: Whereabouts): void {
  const coverage = startedCoverage()
  if (!coverage) return
  const counts = modules.map(({ commands }) => new Float64Array(commands.length))
  const handOver = (): void => {
    for (const [index, { source, commands }] of modules.entries()) {
      const path = pathOf(where, source.name, source.text)
      if (path) coverage.addCommands(path, commands, counts[index])
      counts[index].fill(0)
    }
  }
  const advance = vm.advance.bind(vm)
  vm.advance = (): ReturnType<typeof advance> => {
    const { module, index } = vm.instruction
    if (module >= 0 && !vm.fault) counts[module][index]++
    coverage.expect(handOver)
    return advance()
  }
}
