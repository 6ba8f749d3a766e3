import { Random } from '@nandpack/check'
import { type Case, SHARED } from '../case.ts'
import { SPARE_STACK } from '../promised-modes.ts'
import { Body, type Subroutine } from './body.ts'
import { OUT, SMALL_OS } from './small-os.ts'

const LOCALS = 'var int a, b, i, j;'
/** The stack's area is not compared at the end, so what a program keeps there has to be shown. */
const SHOW_TABLE = 'let i = 0; while (i < 8) { do Out.show(table[i]); let i = i + 1; }'

function subroutine(random: Random, self: Subroutine, callable: Subroutine[]): string {
  const body = new Body(random, self, callable)
  const parameters = random.several(self.parameters, self.parameters, (index) => `int p${index}`)
  const small = !self.recursive && random.chance(0.3)
  const base = self.recursive ? `if (p0 < 1) { return ${body.term()}; }` : ''
  const statements = small ? '' : body.block(3)
  const last = self.recursive ? body.call(self, 'p0 - 1') : body.term()
  return `${self.kind} int ${self.name}(${parameters.join(', ')}) {
    ${LOCALS}\n${base}\n${statements}
    return ${random.chance(0.5) ? last : `${body.term()} - ${last}`};\n}`
}

/** Where a class has its static array, and what makes each object's own. */
interface Arrays {
  table: number
  items: string
}

function classText(
  name: string,
  classNames: string[],
  subroutines: string[],
  arrays: Arrays,
): string {
  const objects = classNames.map((other) => `static ${other} one${other};`)
  const made = classNames.map((other) => `let one${other} = ${other}.new(${name.length});`)
  return `class ${name} {
    static int s, t; static Array table; ${objects.join(' ')}
    field int x, y; field Array items;
    constructor ${name} new(int p0) {
      let x = p0; let y = -p0; let items = ${arrays.items};
      return this;
    }
    function void setUp() { let table = ${arrays.table + name.length}; ${made.join(' ')} return; }
    ${subroutines.join('\n')}\n}\n`
}

/** Classes with objects, arrays, strings and recursion, on a small OS of its own or on ours. */
export function jackProgram(seed: number, os: 'none' | 'bundled'): Case {
  const random = new Random(seed)
  const classNames = ['Main', 'Shape', 'Player'].slice(0, random.pick([1, 1, 2, 3]))
  const namesSpareStack = seed % 3 === 0
  const spare = (): number => random.pick([random.between(...SPARE_STACK), 2036, 2040])
  const arrays: Arrays = {
    table: namesSpareStack && random.chance(0.7) ? spare() : SHARED,
    items: namesSpareStack && random.chance(0.5) ? `${spare()}` : 'Array.new(8)',
  }
  const texts = new Map(classNames.map((name): [string, string[]] => [name, []]))
  const callable: Subroutine[] = []
  for (let index = random.pick([1, 1, 2, 2, 3, 5]); index > 0; index--) {
    const recursive = random.chance(0.15)
    const self: Subroutine = {
      className: random.pick(classNames),
      name: `f${index}`,
      kind: random.pick(['function', 'method']),
      parameters: random.between(recursive ? 1 : 0, 3),
      recursive,
      cost: 10,
    }
    texts.get(self.className)?.push(subroutine(random, self, callable))
    callable.push(self)
  }
  const main = new Body(
    random,
    { className: 'Main', name: 'main', kind: 'function', parameters: 0, recursive: false, cost: 0 },
    callable,
  )
  const pokes = random.several(namesSpareStack ? 1 : 0, namesSpareStack ? 2 : 0, () => {
    const address = `${spare()} + ${random.between(0, 7)}`
    return `do Memory.poke(${address}, ${main.term()}); ${main.block(1)} do Out.show(Memory.peek(${address}));`
  })
  texts.get('Main')?.push(`function int main() {
    ${LOCALS} ${classNames.map((name) => `do ${name}.setUp();`).join(' ')}
    ${callable.map((callee) => `do Out.show(${main.call(callee)});`).join('\n')}
    ${pokes.join('\n')}
    ${namesSpareStack ? SHOW_TABLE : ''}
    ${main.block(2)}\nreturn 0;\n}`)
  const files: Case['files'] = { ...(os === 'none' && SMALL_OS), 'Out.jack': OUT }
  for (const [name, own] of texts) files[`${name}.jack`] = classText(name, classNames, own, arrays)
  return { files, options: { os }, namesSpareStack }
}
