import { Random, randomClasses } from '@nandpack/check'
import { type Case, INPUT_COUNT, INPUTS, SHARED } from '../case.ts'
import { SPARE_STACK } from '../promised-modes.ts'
import { OUT, SMALL_OS } from './small-os.ts'

/** The stack's area is not compared at the end, so what a program keeps there has to be shown. */
const SHOW_TABLE = 'let i = 0; while (i < 8) { do Out.show(table[i]); let i = i + 1; }'

/** Classes with objects, arrays, strings and recursion, on a small OS of its own or on ours. */
export function jackProgram(seed: number, os: 'none' | 'bundled'): Case {
  const random = new Random(seed)
  const classNames = ['Main', 'Shape', 'Player'].slice(0, random.pick([1, 1, 2, 3]))
  const namesSpareStack = seed % 3 === 0
  const spare = (): number => random.pick([random.between(...SPARE_STACK), 2036, 2040])
  const setting = {
    random,
    input: () => `Memory.peek(${INPUTS + random.between(0, INPUT_COUNT - 1)})`,
    table: namesSpareStack && random.chance(0.7) ? spare() : SHARED,
    items: namesSpareStack && random.chance(0.5) ? `${spare()}` : 'Array.new(8)',
  }
  const classes = randomClasses(setting, classNames, (main) => {
    const pokes = random.several(namesSpareStack ? 1 : 0, namesSpareStack ? 2 : 0, () => {
      const address = `${spare()} + ${random.between(0, 7)}`
      return `do Memory.poke(${address}, ${main.term()}); ${main.block(1)} do Out.show(Memory.peek(${address}));`
    })
    return `${pokes.join('\n')}\n${namesSpareStack ? SHOW_TABLE : ''}`
  })
  const files = { ...(os === 'none' && SMALL_OS), 'Out.jack': OUT, ...classes }
  return { files, options: { os }, namesSpareStack }
}
