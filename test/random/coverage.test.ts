import { compile, modulesOf, staticAddresses } from '@nandpack/compiler'
import { classOfFile } from '@nandpack/core'
import { ReferenceVm } from '@nandpack/emulator'
import { countCommands, createHarness, startCoverage } from '@nandpack/harness'
import { expect, test } from 'vitest'
import { INITIAL_RAM } from './case.ts'
import { FAMILIES } from './search.ts'

const asObject = (files) => Object.fromEntries(files.map((file) => [file.path, file]))

test.each(['none', 'standard'])(
  'coverage in `%s` counts what the reference VM runs',
  (optimize) => {
    let compared = 0
    for (const family of ['jack', 'tame']) {
      for (let seed = 1; seed <= 25; seed++) {
        const { files, options } = FAMILIES[family](seed)
        const program = { ...compile(files, { ...options, optimize }), folder: '/p' }
        const modules = modulesOf(program)
        const ofVm = startCoverage()
        const vm = new ReferenceVm(modules, { ...options, statics: staticAddresses(program) })
        vm.ram.set(INITIAL_RAM.subarray(2048), 2048)
        countCommands(vm, modules, program)
        if (vm.run(200_000) !== 'halt') continue
        const expected = asObject(ofVm.report())

        const ofCpu = startCoverage()
        const harness = createHarness(program)
        harness.ram.set(INITIAL_RAM.subarray(2048), 2048)
        if (harness.run({ cycles: 2e7 }).reason !== 'halt') continue
        const actual = asObject(ofCpu.report())
        // The two machines take different numbers of laps in the loop that they halt in.
        const { function: last, source } = harness.debug.location()
        const owner = classOfFile(program, source?.file)
        const { start, end } = owner?.subroutines.find(({ name }) => name === last) ?? {}
        for (const line of owner?.lines.slice(start, end) ?? []) {
          for (const all of [expected, actual]) all[`/p/${source.file}`].lines[line] &&= 1
        }
        expect(actual, `${family} ${seed}`).toEqual(expected)
        compared++
      }
    }
    expect(compared).toBeGreaterThan(30)
  },
)
