import { type Chip, type Design, topOf } from './design/design.ts'
import { ByCircuit } from './design/known-files.ts'
import { isBank, sizesOf } from './design/size.ts'
import { builtInDesign, hasShapeOf } from './netlist/built-ins.ts'
import { Expansion, type Replacement } from './netlist/expansion.ts'
import type { Netlist } from './netlist/netlist.ts'
import { areEquivalent } from './proof/equivalence.ts'

/** The built-in chips that are one or a few operations on words. */
const WORD_OPERATIONS = [
  ...['Not', 'And', 'Or', 'Xor', 'Mux'].flatMap((name) => [name, `${name}16`]),
  ...['Nand16', 'Mux4Way16', 'Mux8Way16', 'DMux', 'DMux4Way', 'DMux8Way', 'Or8Way'],
  ...['Add16', 'Inc16', 'Bit', 'Register'],
]
/** Anything larger is no simple operation, and would take long to be proved none. */
const MOST_CONNECTIONS_TO_PROVE = 50_000

/** The size of a RAM64. */
const LEAST_BITS_FOR_BANKS = 1024
const MOST_GATES_WITHOUT_BANKS = 100_000

const netlists = new WeakMap<Chip, Netlist>()
const builtInNetlists = new ByCircuit<Netlist>()
const replacementsWithBanks = new ByCircuit<Replacement>()
const replacementsWithoutBanks = new ByCircuit<Replacement>()

export function builtInNetlist(name: string): Netlist {
  const design = builtInDesign(name)
  return builtInNetlists.obtain(design, () =>
    new Expansion([], () => undefined).netlistOf(design, false),
  )
}

/**
 * A part becomes an operation on words only where it is proved to give the same outputs for every
 * input and state. Its name plays no role. A part that differs anywhere keeps its own gates, so
 * its fault shows.
 */
export function flatten(chip: Chip): Netlist {
  const known = netlists.get(chip)
  if (known) return known
  const { designs } = chip
  const sizes = sizesOf(designs)
  const { stateBits, gates } = sizes[sizes.length - 1]
  // Only plain gates compile to WebAssembly, so a chip that is small enough is expanded whole.
  const usesBanks = stateBits >= LEAST_BITS_FOR_BANKS || gates > MOST_GATES_WITHOUT_BANKS
  const replacements = usesBanks ? replacementsWithBanks : replacementsWithoutBanks
  const netlistOf = (design: Design, keepsWires = false): Netlist =>
    new Expansion(designs, replace).netlistOf(design, keepsWires)

  function replace(index: number): Replacement {
    return replacements.obtain(designs[index], () => findReplacement(index))
  }

  function findReplacement(index: number): Replacement {
    const [design, size] = [designs[index], sizes[index]]
    if (usesBanks && isBank(size)) return { bank: netlistOf(design) }
    if (design.builtIn || size.isExposed || size.connections > MOST_CONNECTIONS_TO_PROVE) return
    const candidates = WORD_OPERATIONS.filter((name) => hasShapeOf(design, name))
    if (candidates.length === 0) return
    const own = netlistOf(design)
    const builtIn = candidates.find((name) => areEquivalent(own, builtInNetlist(name)))
    return builtIn === undefined ? undefined : { builtIn }
  }

  const netlist = netlistOf(topOf(chip), true)
  netlists.set(chip, netlist)
  return netlist
}
