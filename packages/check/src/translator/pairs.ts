/** Each command that makes a value, before each that uses one. Translators fuse such pairs. */
import { Random } from '../tool/random.ts'
import type { Sample } from '../tool/suite-judge.ts'
import { lines } from './random-program.ts'

const PLACES = ['local 1', 'argument 1', 'this 2', 'that 3', 'static 1', 'temp 2']
const UNARY = ['neg', 'not']
const BINARY = ['add', 'sub', 'and', 'or', 'eq', 'gt', 'lt']

const PROLOGUE = PLACES.map((place, index) => `push constant ${3 + index}, pop ${place}`).join()

/** Small, so that no comparison overflows, and few, so that some are equal. */
const operand = (random: Random): string => `push constant ${random.pick([0, 1, 6, 12])}`

const makers = (random: Random): string[] => [
  operand(random),
  ...PLACES.map((place) => `push ${place}`),
  ...UNARY.map((op) => `${operand(random)}, ${op}`),
  ...BINARY.map((op) => `${operand(random)}, ${operand(random)}, ${op}`),
]

/** Each leaves its result on the stack, where it is compared. */
const USES: ((value: string, random: Random) => string)[] = [
  ...PLACES.map((place) => (value: string) => `${value}, pop ${place}, push ${place}`),
  ...UNARY.map((op) => (value: string) => `${value}, ${op}`),
  ...BINARY.map((op) => (value: string, random: Random) => `${operand(random)}, ${value}, ${op}`),
]

export function commandPairs(): Sample {
  const random = new Random(1)
  const pairs = USES.flatMap((use) => makers(random).map((value) => use(value, random)))
  // The stack must stay below the segments, so results are summed as they come.
  const sums = pairs.map((pair, index) =>
    index % 8 ? pair : `${pair}${', add'.repeat(index && 8)}`,
  )
  const files = { 'Pairs.vm': lines(`${PROLOGUE}, ${sums.join()}`) }
  return { name: 'Pairs', feature: 'pairs of commands', files }
}

/** Most values are not 0, so these show that `if-goto` can also go on. */
const ZEROS = ['add', 'sub', 'and', 'or']
  .map((op) => `push constant 0, push constant 0, ${op}`)
  .concat('push constant 0, neg', 'push constant 0, not, not', 'push constant 0, call Sys.same 1')

export function callPairs(): Sample {
  const random = new Random(2)
  const call = 'push constant 9, call Sys.same 1'
  const values = (): string[] => [...makers(random), call]
  const branches = [...values(), ...ZEROS].map(
    (value, index) =>
      `${value}, if-goto L${index}, push constant 5, pop static ${index + 2}, label L${index}`,
  )
  const results = values().map((value, index) => `function Sys.get${index} 2, ${value}, return`)
  const text = `function Sys.init 0, push constant 3000, pop pointer 0, push constant 3010,
    pop pointer 1, push constant 1, push constant 2, call Sys.main 2, label HALT, goto HALT,
    function Sys.main 2, ${PROLOGUE}, ${branches.join()},
    ${values().map((value) => `${value}, call Sys.same 1`)},
    ${results.map((_, index) => `push constant 1, push constant 2, call Sys.get${index} 2`)},
    ${USES.map((use) => use(call, random))}, return,
    function Sys.same 0, push argument 0, return, ${results.join()}`
  const files = { 'Sys.vm': lines(text) }
  return { name: 'CallPairs', feature: 'pairs of commands with calls and branches', files }
}
