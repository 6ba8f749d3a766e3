import { compile } from '@nandpack/compiler'
import { expect, test } from 'vitest'
import { NO_SOURCE } from '../../packages/compiler/src/codegen/code.ts'
import { constant, slot, variable } from '../../packages/compiler/src/ir/node.ts'
import { assign, callsOf, newVariable } from '../../packages/compiler/src/ir/procedure.ts'
import { runVerified } from '../../packages/compiler/src/optimizer/inspect/trace.ts'
import { FAMILIES } from '../random/search.ts'
import { SYS } from './run.ts'

test.each([
  ['tame', 30],
  ['wild', 30],
  ['jack', 8],
])('every pass leaves the IR of %s programs sound', (family, count) => {
  for (let seed = 1; seed <= count; seed++) {
    const { files, options } = FAMILIES[family](seed)
    for (const optimize of ['speed', 'size']) {
      expect(() => compile(files, { ...options, optimize }, undefined, runVerified)).not.toThrow()
    }
  }
})

const MAIN = `class Main { static int x;
  function void main() { while (x < 5) { if (x) { do Main.f(x); } let x = x + 1; } return; }
  function void f(int n) { let x = x + n; return; } }`

/** Compiles with a pass that goes on to damage its subject. */
function compileDamaged(pass: string, damage): void {
  const runPass = (name, subject, run) =>
    runVerified(name, subject, () => {
      const result = run()
      const given = subject()
      if (name === pass && (given.code || given[0].name === 'Main.main'))
        damage(given[0] ?? given.code)
      return result
    })
  compile(
    { 'Sys.vm': SYS, 'Main.jack': MAIN },
    { optimize: 'size', os: 'none' },
    undefined,
    runPass,
  )
}

const add = ({ blocks }, target, value) =>
  blocks[0].statements.push(assign(target, value, NO_SOURCE))

test.each([
  ['has no block', ({ blocks }) => blocks.splice(0)],
  ['listed twice', ({ blocks }) => blocks.push(blocks[0])],
  ['leads out of the procedure', ({ blocks }) => blocks.pop()],
  ['wrong successors', ({ blocks }) => blocks[0].exit.successors.pop()],
  ['branches on nothing', ({ blocks }) => delete blocks[1].exit.value],
  ['has a value on a jump', ({ blocks }) => Object.assign(blocks[0].exit, { value: constant(1) })],
  ['shares a step', (main) => main.blocks[0].statements.push(callsOf(main)[0])],
  ['wrong number of arguments', (main) => callsOf(main)[0].args.pop()],
  ['assigns to a constant', (main) => add(main, constant(1), constant(1))],
  ['reads a stack slot', (main) => add(main, newVariable(main), slot(0))],
  ['not declared', (main) => add(main, variable(99), constant(1))],
  ['read before it is set', (main) => add(main, newVariable(main), newVariable(main))],
  ['reverse postorder', ({ blocks }) => blocks.push(...blocks.splice(1).reverse())],
])('the verifier finds that a procedure %s', (flaw, damage) => {
  expect(() => compileDamaged('simplifyFlow', damage)).toThrow(flaw)
})

test.each([
  ['never placed', (code) => code.write(code.label())],
  ['placed twice', (code) => code.place(code.mark())],
  ['one source', (code) => code.sources.pop()],
])('the verifier finds, in instructions: %s', (flaw, damage) => {
  expect(() => compileDamaged('outline', damage)).toThrow(new RegExp(`after outline:\n.*${flaw}`))
})
