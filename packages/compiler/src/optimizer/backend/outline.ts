/**
 * Makes subroutines of repeated runs of words. A run that ends in a call becomes a way into that
 * callee, so it costs its users nothing that the call did not.
 *
 *     @x D=M @p M=D call f  (many times)      →      call g … (g) @R15 M=D @x D=M @p M=D @R15 D=M goto f
 */
import { type Code, NO_SOURCE } from '../../codegen/code.ts'
import { AT_R15 } from '../../codegen/registers.ts'
import { LABEL, payloadOf } from '../../codegen/word.ts'
import { CALL_WORDS, FRAME_WORDS } from '../cost-model.ts'
import type { Sharing } from '../sharing.ts'
import type { Calls } from './calls.ts'
import {
  addressesFrom,
  alwaysJumps,
  isCall,
  isMark,
  jumps,
  readsD,
  whereAIsLive,
  writesD,
} from './effects.ts'
import { findRepeats, type Repeat } from './find-repeats.ts'

const LONGEST_RUN = 96
const ROUNDS = 3
/** `@R15 M=D` and `@R15 D=M @callee 0;JMP` */
const WRAPPER_WORDS = 6

interface Outlined {
  label: number
  body: number[]
}

export function outline(code: Code, calls: Calls, sharing: Sharing): void {
  const outlined: Outlined[] = []
  for (let round = 0; round < ROUNDS; round++) outlined.push(...outlineOnce(code, calls, sharing))
  code.source = NO_SOURCE
  outlined.forEach(({ label, body }, index) => {
    const frame = { returnCell: payloadOf(AT_R15), arguments: [], saves: [] }
    code.landmarks.set(label, {
      starts: { name: `$shared.${index}`, kind: 'routine', locals: 0, frame },
    })
    code.place(label)
    const last = body[body.length - 1]
    const ending = isCall(last) ? ['D=M', calls.targetOf(last).label] : ['A=M']
    code.write(AT_R15, 'M=D', ...body.filter((word) => !isCall(word)), AT_R15, ...ending, '0;JMP')
  })
}

function outlineOnce(code: Code, calls: Calls, sharing: Sharing): Outlined[] {
  const { words, sources } = code
  const [isALive, isDLive] = [whereAIsLive(words), whereDIsLive(words)]
  const reach: number[] = new Array(words.length + 1).fill(0)
  for (let index = words.length - 1; index >= 0; index--) {
    const word = words[index]
    if (isMark(word) || alwaysJumps(word) || !sharing.mayOutline(sources[index])) continue
    reach[index] = isCall(word) ? 1 : Math.min(LONGEST_RUN, reach[index + 1] + 1)
  }
  // The call takes both registers, and the return takes A.
  const starts = [...words.keys()].filter((at) => reach[at] > 1 && !isALive[at] && !isDLive[at])
  const repeats = findRepeats(words, starts, reach, (index) => !isALive[index])

  const outlined: Outlined[] = []
  const replaced = new Map<number, { length: number; call: number }>()
  for (const { length, starts: uses } of choose(repeats, words)) {
    const label = code.label()
    const call = calls.add({ label, reads: [] })
    outlined.push({ label, body: words.slice(uses[0], uses[0] + length) })
    for (const start of uses) replaced.set(start, { length, call })
  }
  code.words = []
  code.sources = []
  for (let index = 0; index < words.length; index++) {
    const use = replaced.get(index)
    index += (use?.length ?? 1) - 1
    code.source = sources[index]
    code.push(use?.call ?? words[index])
  }
  return outlined
}

/** Greedily, the most saving first, counting each again without what the others have taken. */
function choose(repeats: Repeat[], words: number[]): Repeat[] {
  const isTaken = new Uint8Array(words.length)
  const savingOf = ({ length, starts }: Repeat): number => {
    if (!isCall(words[starts[0] + length - 1])) {
      return starts.length * (length - CALL_WORDS) - length - FRAME_WORDS
    }
    return (starts.length - 1) * (length - 1) - WRAPPER_WORDS
  }
  const chosen: Repeat[] = []
  let left = repeats.filter((repeat) => savingOf(repeat) > 0)
  while (left.length > 0) {
    left.sort((a, b) => savingOf(b) - savingOf(a))
    const enough = savingOf(left[0]) * 0.8
    for (const repeat of left) {
      if (savingOf(repeat) < enough) break
      let end = 0
      repeat.starts = repeat.starts.filter((start) => {
        if (start < end || isTaken.subarray(start, start + repeat.length).includes(1)) return false
        end = start + repeat.length
        return true
      })
      if (repeat.starts.length < 2 || savingOf(repeat) < enough) continue
      for (const start of repeat.starts) isTaken.fill(1, start, start + repeat.length)
      chosen.push({ ...repeat })
      repeat.starts = []
    }
    left = left.filter((repeat) => repeat.starts.length > 1 && savingOf(repeat) > 0)
  }
  return chosen
}

function whereDIsLive(words: number[]): boolean[] {
  const addresses = addressesFrom(words, 0)
  const live: boolean[] = new Array(words.length + 1).fill(false)
  const positions = new Map<number, number>()
  words.forEach((word, index) => {
    if (isMark(word)) positions.set(LABEL | payloadOf(word), index)
  })
  for (let isStable = false; !isStable; ) {
    isStable = true
    for (let index = words.length - 1; index >= 0; index--) {
      const word = words[index]
      // A jump to where we cannot see is a return, which may carry a result.
      const atTarget = jumps(word) && (live[positions.get(addresses[index]) ?? -1] ?? true)
      const after = atTarget || (!alwaysJumps(word) && live[index + 1])
      if (live[index] || !(readsD(word) || (after && !writesD(word)))) continue
      live[index] = true
      isStable = false
    }
  }
  return live
}
