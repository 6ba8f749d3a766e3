import { Random } from '../tool/random.ts'
import type { Sample } from '../tool/suite-judge.ts'
import type { Files } from '../tool/tool.ts'
import { randomClasses } from './random-classes.ts'
import { laidOut } from './source.ts'

/** Far above what these programs allocate. */
const TABLE = 16000
/** Each costs a launch of the tool, so a program with fewer characters is passed over. */
const LEAST_LENGTH = 3000
/** More than there are random programs, so that no two come to the same seed. */
const SEED_STEP = 1000

const OUT = `class Out {
  function void show(int value) { do Output.printInt(value); return; }
  function void text(String text) { do Output.printString(text); return; }
}`

type Rewrite = (name: string, text: string) => string

function randomProgram(seed: number, rewrite: Rewrite): Files {
  const random = new Random(seed)
  const input = (): string => `${random.between(0, 99)}`
  const setting = { random, input, table: TABLE, items: 'Array.new(8)' }
  const classes = randomClasses(setting, ['Main', 'Shape'])
  const whole = Object.values(classes).join('')
  // Long runs of pokes test an optimizer, but are all alike to a compiler.
  if (whole.length < LEAST_LENGTH || whole.includes('Memory.poke')) {
    return randomProgram(seed + SEED_STEP, rewrite)
  }
  const files = Object.entries({ ...classes, 'Out.jack': OUT }).map(([name, text]) => [
    name,
    // The course's compiler refuses `x > false`, but does not look into parentheses.
    laidOut(rewrite(name, text.replace(/\b(true|false)\b/g, '($1)'))),
  ])
  return Object.fromEntries(files)
}

/** The same programs every time. Each is made when it is reached, since most checks end sooner. */
export function randomSamples(count: number, rewrite: Rewrite = (_, text) => text): Sample[] {
  return Array.from({ length: count }, (_, index) => {
    let files: Files | undefined
    return {
      name: `Random${index + 1}`,
      feature: 'random programs',
      get files(): Files {
        files ??= randomProgram(index + 1, rewrite)
        return files
      },
    }
  })
}
