/**
 * What `standard` code expects of A and D before a command. A debugger asks when it changes RAM
 * under that code, or enters it there.
 */
import { jumpTaken, SP, toWord, WRITES_A, WRITES_D } from '@nandpack/core'
import { BINARY, type BinaryOp, type Command, type CommandRange, UNARY } from '@nandpack/vm'
import type { Emitter } from '../codegen/emitter.ts'
import { type Held, NOTHING } from '../codegen/held.ts'
import { payloadOf, STATIC, tagOf } from '../codegen/word.ts'
import type { Expression } from '../ir/expression.ts'
import { FunctionTranslator } from './function-translator.ts'

export interface CodePoint {
  commands: Command[]
  range: CommandRange
  index: number
  /** The address of each of the file's statics, by index. */
  statics: Map<number, number>
}

/** A register is missing where the code knows of no value in it. */
export interface ExpectedRegisters {
  a?: number
  d?: number
}

/** How many words of the working stack SP counts before the command. */
export function stackPointerAt(point: CodePoint): number {
  let slot = 0
  wordsWith(point, (out) => {
    slot = out.stackPointer
  })
  return slot
}

/**
 * Undefined where no values would do: the code takes one register for two things, such as a variable
 * and the constant last stored in it, and in this RAM they differ.
 */
export function registersAt(
  point: CodePoint,
  read: (address: number) => number,
): ExpectedRegisters | undefined {
  const { words, held, widened, stackPointer } = heldAt(point)
  const value = (expression: Expression): number =>
    evaluate(expression, { read, statics: point.statics, slots: read(SP) - stackPointer })
  const choices = (known: Held): (number | undefined)[] =>
    known.length > 0 ? [...new Set(known.map(value))] : [undefined]
  const [forA, forD] = [choices(held.a), choices(held.d)]
  if (forA.length === 1 && forD.length === 1) return { a: forA[0], d: forD[0] }

  // Code that comes out the same from only the facts that still hold relies on no others.
  const only = (known: Held, wanted?: number): Held => known.filter((one) => value(one) === wanted)
  for (const a of forA) {
    for (const d of forD) {
      const again = wordsWith(point, (out) => {
        if (widened & WRITES_A) out.last = only(out.last, a)
        else out.a = only(out.a, a)
        if (widened & WRITES_D) out.last = only(out.last, d)
        else out.d = only(out.d, d)
      })
      if (again.join() === words.join()) return { a, d }
    }
  }
  return undefined
}

/** The function's code, where `intervene` has had the emitter just before the command. */
function wordsWith(point: CodePoint, intervene: (out: Emitter) => void): number[] {
  const translator = new FunctionTranslator(point.commands, point.range, 'standard', '')
  return translator.translate((index, out) => {
    if (index === point.index) intervene(out)
  }).words
}

interface Knowledge {
  words: number[]
  held: { a: Held; d: Held }
  /** The destinations that the command went back to add to the instruction before it. */
  widened: number
  stackPointer: number
}

function heldAt(point: CodePoint): Knowledge {
  let before = { a: NOTHING, d: NOTHING, last: NOTHING, stackPointer: 0 }
  let addedBits = (): number => 0
  const words = wordsWith(point, ({ a, d, last, stackPointer, code }) => {
    before = { a, d, last, stackPointer }
    const at = code.words.length - 1
    const word = code.words[at]
    addedBits = (): number => code.words[at] ^ word
  })
  const widened = addedBits()
  const { a, d, last, stackPointer } = before
  const held = { a: widened & WRITES_A ? last : a, d: widened & WRITES_D ? last : d }
  return { words, held, widened, stackPointer }
}

interface Memory {
  read(address: number): number
  statics: Map<number, number>
  /** The address of the working stack's first word. */
  slots: number
}

function evaluate(expression: Expression, memory: Memory): number {
  const { read, statics, slots } = memory
  if ('value' in expression) {
    const { kind, value } = expression
    if (kind === 'constant') return toWord(value)
    if (kind === 'slot') return read(slots + value)
    const payload = payloadOf(value)
    return read(tagOf(value) === STATIC ? (statics.get(payload) as number) : payload)
  }
  if ('operand' in expression) {
    const operand = evaluate(expression.operand, memory)
    if (expression.kind === 'load') return read(operand)
    return UNARY[expression.kind](operand)
  }
  const [left, right] = [evaluate(expression.left, memory), evaluate(expression.right, memory)]
  if (expression.kind === 'compare') return jumpTaken(expression.relation, left - right) ? -1 : 0
  return BINARY[expression.kind as BinaryOp](left, right)
}
