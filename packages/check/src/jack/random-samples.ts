import { Random } from '../tool/random.ts'
import type { Sample } from '../tool/suite-judge.ts'
import { randomClasses } from './random-classes.ts'
import { laidOut } from './source.ts'

/** Far above what these programs allocate. */
const TABLE = 16000
/** Each costs a launch of the tool, so a program with fewer characters is passed over. */
const LEAST_LENGTH = 3500

const OUT = `class Out {
  function void show(int value) { do Output.printInt(value); return; }
  function void text(String text) { do Output.printString(text); return; }
}`

/** The same programs every time. `rewrite` is given each file's name and text. */
export function randomSamples(
  count: number,
  rewrite: (name: string, text: string) => string = (_, text) => text,
): Sample[] {
  const samples: Sample[] = []
  for (let seed = 1; samples.length < count; seed++) {
    const random = new Random(seed)
    const input = (): string => `${random.between(0, 99)}`
    const setting = { random, input, table: TABLE, items: 'Array.new(8)' }
    const classes = randomClasses(setting, ['Main', 'Shape'])
    const whole = Object.values(classes).join('')
    // Long runs of pokes test an optimizer, but are all alike to a compiler.
    if (whole.length < LEAST_LENGTH || whole.includes('Memory.poke')) continue
    const files = Object.entries({ ...classes, 'Out.jack': OUT }).map(([name, text]) => [
      name,
      // The course's compiler refuses `x > false`, but does not look into parentheses.
      laidOut(rewrite(name, text.replace(/\b(true|false)\b/g, '($1)'))),
    ])
    const name = `Random${samples.length + 1}`
    samples.push({ name, feature: 'random programs', files: Object.fromEntries(files) })
  }
  return samples
}
