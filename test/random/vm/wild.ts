import type { Shapes } from '@nandpack/check'
import { ARG, FRAME_SIZE, KBD, LCL, SP, STACK_BASE, TEMP, THAT, THIS } from '@nandpack/core'
import { SHARED } from '../case.ts'
import { address, anyCall, condition, deeper, field, read, variable } from './expressions.ts'
import { constant } from './finish.ts'
import type { Code, Scope } from './scope.ts'
import { block, branch, show } from './statements.ts'

const operator = ({ random }: Scope): string =>
  random.pick(['add', 'sub', 'sub', 'and', 'or', 'lt', 'gt', 'eq'])

const maybeLabel = (scope: Scope): Code =>
  scope.random.chance(0.7) ? `label ${scope.label()}` : ''

/** Runs `use` with THIS or THAT at `pointer`, then points it somewhere harmless again. */
function through(scope: Scope, pointer: Code, use: (segment: string) => Code): Code {
  const which = scope.random.between(0, 1)
  return `${pointer}, pop pointer ${which}, ${use(which ? 'that' : 'this')},
    push constant ${SHARED}, pop pointer ${which}`
}

function throughConstant(scope: Scope, cell: number, use: (place: string) => Code): Code {
  const index = scope.random.chance(0.5) ? 0 : scope.random.between(0, Math.min(cell, 12))
  return through(scope, `push constant ${cell - index}`, (segment) => use(`${segment} ${index}`))
}

/** Blocks that jump to each other at will, so that loops have several ways in. */
function tangle(scope: Scope): Code {
  const { random } = scope
  const [fuel, end] = [scope.fresh(), scope.label()]
  const labels = random.several(2, 4, () => scope.label())
  const jump = (): Code => `${condition(scope)}, if-goto ${random.pick(labels)}`
  const blocks = labels.map((label) =>
    scope.within(
      3,
      () => `label ${label}, push ${fuel}, push constant 1, sub, pop ${fuel},
        push ${fuel}, push constant 0, lt, if-goto ${end}, ${block(scope, 2)}, ${jump()},
        ${random.chance(0.4) ? `goto ${random.pick(labels)}` : ''}`,
    ),
  )
  return `push constant ${random.between(2, 8)}, pop ${fuel}, ${jump()}, ${blocks.join()},
    label ${end}`
}

/** Pushes in one loop and folds in another, so that no label has a fixed depth. */
function pile(scope: Scope): Code {
  const [count, left] = [scope.fresh(), scope.fresh()]
  const repeat = (body: Code): Code => {
    const top = scope.label()
    return `push ${count}, pop ${left}, label ${top}, ${body},
      push ${left}, push constant 1, sub, pop ${left}, push ${left}, if-goto ${top}`
  }
  return `${deeper(scope)}, ${deeper(scope)}, push constant 3, and, push constant 1, add,
    pop ${count}, ${repeat(scope.within(4, () => deeper(scope)))}, ${repeat(operator(scope))}`
}

/** A cell past the arguments: a saved pointer, or a local under another name. */
function pastArguments(scope: Scope, least: number): string | undefined {
  const { signature, random } = scope
  if (!signature.exact) return undefined
  const most = FRAME_SIZE - 1 + Math.min(scope.locals, 2)
  return `argument ${signature.parameters.length + random.between(least, most)}`
}

export const WILD_EXPRESSIONS: Shapes<Scope, Code | undefined> = {
  'value from a branch': [
    3,
    (scope) => branch(scope, condition(scope), deeper(scope), deeper(scope)),
  ],
  'statements inside an expression': [
    3,
    (scope) => `${deeper(scope)}, ${block(scope, 2)}, ${deeper(scope)}, ${operator(scope)}`,
  ],
  'overwritten while on the stack': [
    3,
    (scope) => {
      const place = variable(scope)
      const change = scope.random.pick(['', 'neg', 'push constant 1, add', `${read(scope)}, lt`])
      return `push ${place}, ${change}, ${deeper(scope)}, pop ${place}, push ${place},
        ${operator(scope)}`
    },
  ],
  'label inside an expression': [
    2,
    (scope) => `${deeper(scope)}, ${maybeLabel(scope)}, ${deeper(scope)}, ${maybeLabel(scope)},
      ${operator(scope)}, ${maybeLabel(scope)}`,
  ],
  'operator by a branch': [
    1,
    (scope) => `${deeper(scope)}, ${deeper(scope)},
      ${branch(scope, condition(scope), operator(scope), operator(scope))}`,
  ],
  'deep stack': [
    1,
    (scope) => {
      const values = scope.random.several(3, scope.random.pick([8, 8, 50]), () => deeper(scope))
      return [...values, ...values.slice(1).map(() => operator(scope))].join()
    },
  ],
  'long chain': [
    1,
    (scope) => {
      const link = (): Code =>
        scope.random.pick(['neg', 'not', `${read(scope)}, ${operator(scope)}`])
      return `${read(scope)}, ${scope.random.several(5, 60, link).join()}`
    },
  ],
  pile: [1, pile],
  'pointer as a value': [1, ({ random }) => `push pointer ${random.between(0, 1)}`],
  'pointer as a variable': [
    1,
    (scope) => through(scope, deeper(scope), (name) => `push pointer ${+(name === 'that')}`),
  ],
  'far index': [
    1,
    (scope) => {
      const index = scope.random.pick([SHARED, SHARED - 3, 100, 20000, 32767])
      const pointer = constant(scope, SHARED + field(scope) - index)
      return through(scope, pointer, (segment) => `push ${segment} ${index}`)
    },
  ],
  'read past the arguments': [
    1,
    (scope) => {
      const place = pastArguments(scope, LCL)
      return place && `push ${place}`
    },
  ],
  'read past the locals': [
    1,
    (scope) =>
      scope.framed
        ? `${deeper(scope)}, ${deeper(scope)}, ${maybeLabel(scope)},
          push local %${scope.random.between(0, 1)}, ${operator(scope)}, ${operator(scope)}`
        : undefined,
  ],
  'read a register': [
    1,
    (scope) => throughConstant(scope, scope.random.between(LCL, 12), (place) => `push ${place}`),
  ],
  'read the bottom of the stack': [
    1,
    (scope) =>
      throughConstant(scope, STACK_BASE + scope.random.between(1, 5), (place) => `push ${place}`),
  ],
}

export const WILD_STATEMENTS: Shapes<Scope, Code | undefined> = {
  tangle: [2, tangle],
  'spare value': [1, deeper],
  'spare value on one path': [1, (scope) => branch(scope, condition(scope), deeper(scope))],
  'parallel assignment': [
    2,
    (scope) => {
      const places = scope.random.several(2, 4, () => variable(scope))
      return ['push', 'pop'].flatMap((op) => places.map((place) => `${op} ${place}`)).join()
    },
  ],
  'unreachable code': [
    1,
    (scope) => {
      const end = scope.label()
      const junk = ['add, add, pop local 40', 'return, neg', 'call No.such 3', maybeLabel(scope)]
      const dead = scope.random.pick(junk)
      return `goto ${end}, ${dead}, ${block(scope, 1)}, label ${end}`
    },
  ],
  'jumps to jumps': [
    1,
    (scope) => {
      const [first, second, end] = scope.random.several(3, 3, () => scope.label())
      return `${condition(scope)}, if-goto ${second}, ${deeper(scope)}, if-goto ${first},
        label ${first}, ${maybeLabel(scope)}, goto ${end}, label ${second}, goto ${first},
        label ${end}`
    },
  ],
  'set a pointer': [2, (scope) => `${address(scope)}, pop pointer ${scope.random.between(0, 1)}`],
  'temp across a call': [
    2,
    (scope) => {
      const temp = `temp ${scope.random.between(0, 7)}`
      return `${deeper(scope)}, pop ${temp}, ${anyCall(scope) ?? read(scope)},
        pop ${variable(scope)}, ${show(scope, `push ${temp}`)}`
    },
  ],
  'write the keyboard': [
    0.5,
    (scope) => `${deeper(scope)}, ${throughConstant(scope, KBD, (place) => `pop ${place}`)}`,
  ],
  'write past the arguments': [
    1,
    (scope) => {
      const place = pastArguments(scope, THIS)
      return place && `${address(scope)}, pop ${place}`
    },
  ],
  'write past the locals': [
    1,
    (scope) =>
      scope.framed
        ? show(scope, `${deeper(scope)}, ${maybeLabel(scope)}, ${deeper(scope)}, pop local %0`)
        : undefined,
  ],
  'pop into the locals': [
    0.5,
    (scope) => (scope.locals > 0 ? `pop ${variable(scope)}, ${deeper(scope)}` : undefined),
  ],
  'write a register': [
    1,
    (scope) => {
      const cell = scope.random.between(THIS, 12)
      const value = cell < TEMP ? address(scope) : deeper(scope)
      const peek = cell < TEMP ? `pointer ${cell - THIS}` : `temp ${cell - TEMP}`
      const write = throughConstant(scope, cell, (place) => `pop ${place}`)
      return show(scope, `push ${peek}, ${value}, ${write}, push ${peek}, sub`)
    },
  ],
  'read SP': [
    1,
    (scope) =>
      show(
        scope,
        throughConstant(scope, SP, (place) => `push ${place}`),
      ),
  ],
  'drop by writing SP': [
    0.3,
    (scope) => `${deeper(scope)}, push constant 0, pop pointer 1, push that 0, push constant 1, sub,
      pop that 0, push constant ${SHARED}, pop pointer 1`,
  ],
  'shift the arguments': [
    0.5,
    (scope) => {
      if (scope.signature.parameters.length < 2) return undefined
      const shift = (op: string): Code =>
        throughConstant(scope, ARG, (at) => `push ${at}, push constant 1, ${op}, pop ${at}`)
      return `${shift('add')}, ${show(scope, 'push argument 0')}, ${shift('sub')}`
    },
  ],
  'reach the frame by pointer': [
    1,
    (scope) => {
      const places = scope.numbers.filter((place) => !place.startsWith('static'))
      if (places.length === 0) return undefined
      const place = scope.random.pick(places)
      const [name, index] = place.split(' ')
      const base = throughConstant(scope, name === 'local' ? LCL : ARG, (at) => `push ${at}`)
      const swap = through(scope, base, (segment) => {
        const alias = `${segment} ${index}`
        return `push ${alias}, push ${place}, not, pop ${alias}`
      })
      return show(scope, `push ${place}, ${swap}, add, push ${place}, sub`)
    },
  ],
  "reach the caller's frame": [
    0.5,
    (scope) => {
      if (!scope.signature.exact) return undefined
      const savedLcl = `push argument ${scope.signature.parameters.length + LCL}`
      const below = `${savedLcl}, push constant ${FRAME_SIZE - THAT}, sub`
      return show(
        scope,
        through(scope, below, (segment) => `push ${segment} 0`),
      )
    },
  ],
}
