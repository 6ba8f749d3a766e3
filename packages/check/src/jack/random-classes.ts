import type { Files } from '../tool/tool.ts'
import { Body, type Setting, type Subroutine } from './random-body.ts'

const LOCALS = 'var int a, b, i, j;'

function subroutine(setting: Setting, self: Subroutine, callable: Subroutine[]): string {
  const { random } = setting
  const body = new Body(setting, self, callable)
  const parameters = random.several(self.parameters, self.parameters, (index) => `int p${index}`)
  const small = !self.recursive && random.chance(0.3)
  const base = self.recursive ? `if (p0 < 1) { return ${body.term()}; }` : ''
  const statements = small ? '' : body.block(3)
  const last = self.recursive ? body.call(self, 'p0 - 1') : body.term()
  return `${self.kind} int ${self.name}(${parameters.join(', ')}) {
    ${LOCALS}\n${base}\n${statements}
    return ${random.chance(0.5) ? last : `${body.term()} - ${last}`};\n}`
}

function classText(
  name: string,
  classNames: string[],
  subroutines: string[],
  { table, items }: Setting,
): string {
  const objects = classNames.map((other) => `static ${other} one${other};`)
  const made = classNames.map((other) => `let one${other} = ${other}.new(${name.length});`)
  return `class ${name} {
    static int s, t; static Array table; ${objects.join(' ')}
    field int x, y; field Array items;
    constructor ${name} new(int p0) {
      let x = p0; let y = -p0; let items = ${items};
      return this;
    }
    function void setUp() { let table = ${table + name.length}; ${made.join(' ')} return; }
    ${subroutines.join('\n')}\n}\n`
}

/**
 * Classes with objects, arrays, strings and recursion. The first is `Main`, and `extra` writes more
 * statements for `Main.main`. They call `Out.show(int)` and `Out.text(String)`, which are not here.
 */
export function randomClasses(
  setting: Setting,
  classNames: string[],
  extra: (main: Body) => string = () => '',
): Files {
  const { random } = setting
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
    texts.get(self.className)?.push(subroutine(setting, self, callable))
    callable.push(self)
  }
  const main = new Body(
    setting,
    { className: 'Main', name: 'main', kind: 'function', parameters: 0, recursive: false, cost: 0 },
    callable,
  )
  const more = extra(main)
  texts.get('Main')?.push(`function int main() {
    ${LOCALS} ${classNames.map((name) => `do ${name}.setUp();`).join(' ')}
    ${callable.map((callee) => `do Out.show(${main.call(callee)});`).join('\n')}
    ${more}
    ${main.block(2)}\nreturn 0;\n}`)
  return Object.fromEntries(
    [...texts].map(([name, own]) => [`${name}.jack`, classText(name, classNames, own, setting)]),
  )
}
