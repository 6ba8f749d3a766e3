import { OPTION_VALUES } from '@nandpack/core'
import { expect, test } from 'vitest'
import { compile } from './compile.ts'
import { loadModules, modulesOf } from './modules.ts'

const FILES = {
  'Box.jack': `class Box {
  static Box last;
  field int width;
  field Array cells;
  constructor Box new(int w) { let width = w; return this; }
  method char at(int i) {
    var boolean found;
    return cells[i];
  }
}`,
  'Pair.vm': `function Pair.new 0
push constant 2
call Memory.alloc 1
pop pointer 0
label AGAIN
push argument 1
if-goto AGAIN
push pointer 0
return`,
  'game.nut': '(let score)\n(def main () () (+ score 1))',
}

test.each(OPTION_VALUES.optimize)('a program in %s describes its classes', (optimize) => {
  const { classes, sourceMap } = compile(FILES, { optimize })
  const [box, pair, game] = classes
  expect(classes).toHaveLength(sourceMap.files.length)
  expect(box).toMatchObject({
    name: 'Box',
    statics: [{ name: 'last', type: 'Box' }],
    fields: [
      { name: 'width', type: 'int' },
      { name: 'cells', type: 'Array' },
    ],
    subroutines: [
      {
        name: 'Box.new',
        kind: 'constructor',
        objectSize: 2,
        thisFrom: 4,
        callees: ['Memory.alloc'],
      },
      {
        name: 'Box.at',
        kind: 'method',
        returnType: 'char',
        arguments: [
          { name: 'this', type: 'Box' },
          { name: 'i', type: 'int' },
        ],
        locals: [{ name: 'found', type: 'boolean' }],
        start: 8,
        thisFrom: 11,
      },
    ],
  })
  expect(pair.subroutines).toEqual([
    {
      name: 'Pair.new',
      start: 0,
      end: 9,
      objectSize: 2,
      leastArguments: 2,
      callees: ['Memory.alloc'],
    },
  ])
  expect(game).toMatchObject({ name: 'Main', statics: [{ name: 'score' }] })
})

test("a program's commands are those that its front ends gave", () => {
  const plain = (modules) =>
    modules.map(({ commands }) => commands.map(({ column, endLine, endColumn, ...rest }) => rest))
  expect(plain(modulesOf(compile(FILES)))).toEqual(plain(loadModules(FILES)))
})
