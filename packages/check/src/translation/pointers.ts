import { ARG, counted, FRAME_SIZE, LCL, SP, THAT, THIS } from '@nandpack/core'
import { called, type Finding, type Mistake } from './finding.ts'
import type { Point } from './reference-run.ts'
import { blame, type Runs } from './runs.ts'

export const POINTER_NAMES = ['SP', 'LCL', 'ARG', 'THIS', 'THAT']

/** Such as "On entry to `Main.main`". */
export function when({ kind, name }: Point): string {
  if (kind === 'end') return 'At the end of the program'
  return `${kind === 'entry' ? 'On entry to' : 'After the return from'} ${called(name)}`
}

function ruleForSp({ kind, running }: Point): string {
  if (kind === 'return') return '`return` must leave SP at ARG + 1, just above the result.'
  const commands = `some command in ${called(running)} moves SP by the wrong amount.`
  return kind === 'entry'
    ? `Either \`call\` does not push exactly ${FRAME_SIZE} words, or ${commands}`
    : `It seems that ${commands}`
}

function ruleFor(pointer: number, point: Point): string {
  const name = POINTER_NAMES[pointer]
  if (point.kind === 'return') {
    const offset = FRAME_SIZE - pointer
    return `\`return\` must restore ${name} from the cell ${offset} below the function's own LCL.`
  }
  if (pointer === THIS || pointer === THAT) {
    return `Only \`pop pointer ${pointer - THIS}\` and \`return\` may change ${name}.`
  }
  if (point.kind === 'end') return `Only \`call\` and \`return\` may change ${name}.`
  return pointer === LCL
    ? '`call` must set LCL to SP once the frame is pushed.'
    : `\`call\` must set ARG to SP - ${FRAME_SIZE} - nArgs, and nArgs is ${point.arguments ?? 0} here.`
}

/** Compares the five pointers. `slack` is a second height above the book's that SP may have. */
export function comparePointers(runs: Runs, point: Point, slack: number): Finding | undefined {
  const expected = runs.reference.vm.ram
  const actual = runs.translation.cpu.ram
  const skew = actual[SP] - expected[SP]
  for (let cell = SP; cell <= THAT; cell++) {
    if (actual[cell] === expected[cell] || (cell === SP && skew === slack)) continue
    const find = (mistake: Mistake, what: string, rule: string): Finding => {
      const fact = `${POINTER_NAMES[cell]} is ${actual[cell]} but should be ${expected[cell]}`
      return blame(runs, mistake, point.name, cell, `${what}. ${when(point)}, ${fact}. ${rule}`)
    }
    if (cell === SP) {
      const amount = `${counted(Math.abs(skew), 'word')} too ${skew > 0 ? 'many' : 'few'}`
      return find('stack-skew', `Stack skew: the stack has ${amount}`, ruleForSp(point))
    }
    if (cell === THIS && actual[THIS] === expected[THAT] && actual[THAT] === expected[THIS]) {
      const rule =
        point.kind === 'return'
          ? '`return` must restore THAT from the cell just below LCL, and THIS from the one below that.'
          : '`pointer 0` is THIS and `pointer 1` is THAT.'
      return find('this-that-swapped', 'THIS and THAT are swapped', rule)
    }
    const mistake = cell === LCL ? 'lcl-wrong' : cell === ARG ? 'arg-wrong' : 'pointer-wrong'
    const verb = point.kind === 'return' ? 'restored' : 'set'
    return find(mistake, `${POINTER_NAMES[cell]} is ${verb} wrongly`, ruleFor(cell, point))
  }
  return undefined
}

/** Compares the pointers that a `call` has just saved. */
export function compareFrame(runs: Runs, point: Point): Finding | undefined {
  const expected = runs.reference.vm.ram
  const actual = runs.translation.cpu.ram
  const frame = expected[LCL] - FRAME_SIZE
  for (let pointer = LCL; pointer <= THAT; pointer++) {
    const cell = frame + pointer
    if (actual[cell] === expected[cell]) continue
    const swapped =
      pointer === THIS && actual[cell] === expected[cell + 1] && actual[cell + 1] === expected[cell]
    const message =
      `${swapped ? 'THIS and THAT are swapped in the frame' : 'The frame is saved wrongly'}. ` +
      `${when(point)}, the saved ${POINTER_NAMES[pointer]} in RAM[${cell}] is ${actual[cell]} but should ` +
      `be ${expected[cell]}. \`call\` must push the return address, then the values of LCL, ARG, ` +
      'THIS and THAT, in that order.'
    return blame(runs, swapped ? 'this-that-swapped' : 'frame-wrong', point.name, cell, message)
  }
  return undefined
}
