/** Folds constants, joins neighbouring bits back into words, and shares gates that are the same. */
import { maskOf } from '../design/design.ts'
import { compute, type Gate, gate, Op } from './gates.ts'

const COMMUTATIVE: number[] = [Op.and, Op.or, Op.xor, Op.add]

const isConstant = ({ op }: Gate): boolean => op === Op.constant
const isOnes = (a: Gate): boolean => isConstant(a) && a.value === maskOf(a.width)
const isZero = (a: Gate): boolean => isConstant(a) && a.value === 0
const negated = (a: Gate): Gate | undefined =>
  a.op === Op.xor && isOnes(a.args[1]) ? a.args[0] : undefined

export class Simplifier {
  /** Each after its `args`. Some may have ended up unused. */
  readonly gates: Gate[] = []
  readonly #simplified = new Map<Gate, Gate>()
  readonly #known = new Map<string, Gate>()

  /** The gate among `gates` that has the same value. It keeps its own stack: logic can be deep. */
  simplify(root: Gate): Gate {
    const done = this.#simplified
    const stack = [root]
    while (stack.length > 0) {
      const top = stack[stack.length - 1]
      const waiting = top.args.find((arg) => !done.has(arg))
      if (waiting) {
        stack.push(waiting)
        continue
      }
      stack.pop()
      if (done.has(top)) continue
      const args = top.args.map((arg) => done.get(arg) as Gate)
      done.set(top, this.#make(top.op, top.width, args, top.value))
    }
    return done.get(root) as Gate
  }

  #make(op: number, width: number, args: Gate[], value = 0): Gate {
    if (op === Op.wire) return args[0]
    if (op === Op.source) return this.#add(gate(op, width))
    if (COMMUTATIVE.includes(op) && !isConstant(args[1])) {
      if (isConstant(args[0]) || args[0].id > args[1].id) args.reverse()
    }
    const isLogic = op >= Op.and && op <= Op.join
    if (isLogic && args.every(isConstant)) {
      const [a, b = 0, c = 0] = args.map((arg) => arg.value)
      return this.#constant(width, compute(op, value, a, b, c))
    }
    const rewritten = isLogic ? this.#rewrite(op, width, args, value) : undefined
    if (rewritten) return rewritten
    let key = `${op} ${width} ${value}`
    for (const { id } of args) key += ` ${id}`
    const made = this.#known.get(key) ?? this.#add(gate(op, width, args, value))
    this.#known.set(key, made)
    return made
  }

  #add(made: Gate): Gate {
    made.id = this.gates.push(made) - 1
    return made
  }

  #constant(width: number, value: number): Gate {
    return this.#make(Op.constant, width, [], value & maskOf(width))
  }

  #rewrite(op: number, width: number, [a, b, c]: Gate[], value: number): Gate | undefined {
    switch (op) {
      case Op.and:
        return a === b || isOnes(b) ? a : isZero(b) ? b : undefined
      case Op.or:
        return a === b || isZero(b) ? a : isOnes(b) ? b : undefined
      case Op.xor:
        if (a === b) return this.#constant(width, 0)
        return isZero(b) ? a : isOnes(b) ? negated(a) : undefined
      case Op.add:
        return isZero(b) ? a : undefined
      case Op.mux: {
        if (isConstant(a) || b === c) return isZero(a) ? b : c
        const opposite = negated(a)
        return opposite && this.#make(Op.mux, width, [opposite, c, b])
      }
      case Op.slice:
        return this.#slice(a, value, width)
      case Op.join:
        return this.#join(a, b)
      default:
        return undefined
    }
  }

  #slice(a: Gate, low: number, width: number): Gate | undefined {
    if (width === a.width) return a
    if (a.op === Op.slice) return this.#make(Op.slice, width, [a.args[0]], a.value + low)
    if (a.op !== Op.join) return undefined
    if (low + width <= a.value) return this.#make(Op.slice, width, [a.args[0]], low)
    return low >= a.value ? this.#make(Op.slice, width, [a.args[1]], low - a.value) : undefined
  }

  #join(low: Gate, high: Gate): Gate | undefined {
    if (low.op !== Op.slice || high.op !== Op.slice || low.args[0] !== high.args[0])
      return undefined
    if (low.value + low.width !== high.value) return undefined
    return this.#make(Op.slice, low.width + high.width, [low.args[0]], low.value)
  }
}
