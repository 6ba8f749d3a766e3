/**
 * Gives the hot calls of the bundled `Math` routines that are longer and faster: one for each
 * constant divisor, and one for any product.
 *
 *     q = divide(x, 10); p = multiply(x, y)      →      q = divide'10(x); p = multiply'0(x, y)
 */
import { isConstant } from '../../ir/inspect.ts'
import type { Call, Procedure } from '../../ir/procedure.ts'
import { divideByConstant } from '../arithmetic/divide-by-constant.ts'
import { multiply } from '../arithmetic/multiply.ts'
import type { Budget, Site } from '../budget.ts'
import { procedureWords } from '../cost-model.ts'

/** Calls that one routine could serve, the forms that it could have, longest first, and its saving. */
interface Group {
  sites: [Call, Site][]
  forms: (() => Procedure)[]
  savedCycles: number
}

/** Gives the procedures that it changed. */
export function expandArithmetic(budget: Budget): Procedure[] {
  // By divisor, with the products under 0.
  const groups = new Map<number, Group>()
  for (const site of budget.sites) {
    const [{ callee, args }] = site
    const divisor = callee.intrinsic === 'divide' && isConstant(args[1]) ? args[1].value : 0
    if (divisor === 0 && callee.intrinsic !== 'multiply') continue
    if (!groups.has(divisor)) groups.set(divisor, newGroup(callee, divisor))
    groups.get(divisor)?.sites.push(site)
  }
  const savingOf = ({ sites, savedCycles }: Group): number =>
    sites.reduce((sum, [, { frequency }]) => sum + frequency * savedCycles, 0)
  return [...groups.values()]
    .sort((a, b) => savingOf(b) - savingOf(a))
    .flatMap((group) => {
      const [[{ callee: general }]] = group.sites
      for (const form of group.forms) {
        const routine = form()
        if (budget.spend(general, procedureWords(routine), savingOf(group)))
          return callInstead(group, routine)
      }
      return []
    })
}

function newGroup(general: Procedure, divisor: number): Group {
  if (divisor !== 0) {
    const forms = [4, 2].map((searched) => () => divideByConstant(general, divisor, searched))
    return { sites: [], forms, savedCycles: 90 }
  }
  return { sites: [], forms: [() => multiply(general)], savedCycles: 35 }
}

function callInstead({ sites }: Group, routine: Procedure): Procedure[] {
  for (const [call] of sites) {
    call.callee = routine
    call.args = call.args.slice(0, routine.parameters.length)
    call.ranges &&= call.ranges.slice(0, routine.parameters.length)
  }
  return sites.map(([, { caller }]) => caller)
}
