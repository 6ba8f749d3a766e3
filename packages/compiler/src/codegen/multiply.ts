/**
 * Multiplication by a constant, in A and D alone. Both start as x, and each instruction adds them
 * and puts the sum in one or both.
 *
 *     x * 10:  AD=M  AD=D+A  D=D+A  A=D+A  D=D+A      (1,1) (2,2) (2,4) (6,4) 10
 */

/** Where each sum goes, until both registers hold the product. */
export type Chain = readonly ('A' | 'D' | 'AD')[]

/** Every factor has a chain that is shorter than this. */
const LONGEST_CHAIN = 32

const chains = new Map<number, Chain>([[1, []]])

/** The shortest such chain for a factor from 1 to 32768. */
export function chainFor(factor: number): Chain {
  const known = chains.get(factor)
  if (known) return known
  let best: Chain = []
  const steps: Chain[number][] = []
  // Try each way to make the factor of two parts. Euclid's subtractions undo the sums before it.
  for (let part = factor >> 1; part > 0; part--) {
    const longest = best.length || LONGEST_CHAIN
    let [a, d, count] = [part, factor - part, 0]
    for (; a !== d && count < longest; count++) {
      steps[count] = a > d ? 'A' : 'D'
      if (a > d) a -= d
      else d -= a
    }
    if (a !== d || chainFor(a).length + count + 1 >= longest) continue
    best = [...chainFor(a), ...steps.slice(0, count).reverse(), 'AD']
  }
  chains.set(factor, best)
  return best
}

/** The instructions that follow the one that loads x. */
export const multiplicationCost = (factor: number): number => chainFor(Math.abs(factor)).length
