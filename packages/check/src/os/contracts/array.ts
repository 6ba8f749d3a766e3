import { counted } from '@nandpack/core'
import { Breach, type Contract, callText } from '../contract.ts'

const SIZES = [1, 2, 3, 500]

export const ARRAY: Contract = {
  new(bench) {
    const taken = new Set<number>()
    for (const size of SIZES) {
      const array = bench.call('Array.new', [size])
      const [start, length] = [...(bench.heap?.blocks ?? [[array, size]])].find(
        ([start, length]) => array >= start && array <= start + length,
      ) ?? [array, 0]
      const room = taken.has(array) ? 0 : start + length - array
      taken.add(array)
      if (room >= size) continue
      const given = `${array}, where it has allocated ${counted(room, 'word')}`
      throw new Breach('os-heap', `${callText('Array.new', size)} gives ${given}, expected ${size}`)
    }
  },

  dispose(bench) {
    for (const size of SIZES) {
      const text = `\`dispose()\` on ${callText('Array.new', size)}`
      const array = bench.call('Array.new', [size])
      const before = bench.heap?.blocks.size
      bench.call('Array.dispose', [array], { text })
      if (bench.heap && bench.heap.blocks.size === before) {
        throw new Breach('os-heap', `${text} frees nothing, expected a call of \`Memory.deAlloc\``)
      }
    }
  },
}
