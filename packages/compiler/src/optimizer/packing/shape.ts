import { mapOperands } from '../../ir/build.ts'
import type { Binary, Expression } from '../../ir/expression.ts'
import { baseOf, some } from '../../ir/inspect.ts'
import { binaryNode, load, slot, unaryNode, variable } from '../../ir/node.ts'
import {
  copyOf,
  definedBy,
  operandsOf,
  type Procedure,
  rewrite,
  type Statement,
} from '../../ir/procedure.ts'

/** A statement with its constants taken out. */
export interface Shaped {
  statement: Statement
  /** The same for statements that differ only in their constants. */
  key: string
  /** The statement with a numbered `slot` for each constant, and its variables renumbered. */
  template: Statement
  constants: number[]
}

/** Calls and stores through pointers are what fonts, strings and sprites are made of. */
export function canBePacked(statement: Statement): boolean {
  if (
    statement.kind === 'call' ? statement.callee.neverReturns : statement.target.kind !== 'load'
  ) {
    return false
  }
  // A factor cannot come from a table, since it decides the instructions.
  const isFixed = ({ kind }: Expression): boolean => kind === 'compare' || kind === 'multiply'
  return !operandsOf(statement).some((operand) => some(operand, isFixed))
}

const numbers = new WeakMap<Procedure, number>()
let procedureCount = 0

/** A name would not do for a key: the copies of a function that take other constants share theirs. */
function numberOf(procedure: Procedure): number {
  if (!numbers.has(procedure)) numbers.set(procedure, procedureCount++)
  return numbers.get(procedure) as number
}

export function shapeOf(statement: Statement, renumber: (variable: number) => number): Shaped {
  const constants: number[] = []
  let key = ''
  // Every operand counts as a base plus a constant, so that `a` and `a + 32` have one shape.
  const abstract = (expression: Expression): Expression => {
    const base = baseOf(expression)
    const left = base && abstractBase(base)
    const right = slot(constants.push(expression.offset) - 1)
    key += '#'
    return left ? binaryNode('add', left, right) : right
  }
  const abstractBase = (base: Expression): Expression => {
    if ('value' in base) {
      const leaf = base.kind === 'variable' ? variable(renumber(base.value)) : base
      key += `${leaf.kind}${leaf.value}`
      return leaf
    }
    key += base.kind
    if (base.kind === 'load') return load(abstract(base.operand))
    if ('operand' in base) return unaryNode(base.kind, abstract(base.operand))
    return binaryNode((base as Binary).kind, abstract(base.left), abstract(base.right))
  }
  const template = copyOf(statement)
  rewrite(template, abstract)
  const defined = definedBy(statement)
  if (defined >= 0) template.target = variable(renumber(defined))
  if (statement.kind === 'call') key += ` ${definedBy(template)} f${numberOf(statement.callee)}`
  return { statement, key, template, constants }
}

export function instantiate(template: Statement, constants: Expression[]): Statement {
  const fill = (part: Expression): Expression =>
    part.kind === 'slot' ? constants[part.value] : mapOperands(part, fill)
  const statement = copyOf(template)
  rewrite(statement, fill)
  return statement
}
