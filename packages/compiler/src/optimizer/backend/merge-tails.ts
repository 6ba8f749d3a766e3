/**
 * Where two paths end with the same words on their way to one place, one jumps into the other.
 *
 *     D=0 @ret A=M 0;JMP … D=0 @ret A=M 0;JMP      →      (T) D=0 @ret A=M 0;JMP … @T 0;JMP
 */
import type { Code, Source } from '../../codegen/code.ts'
import { instruction } from '../../codegen/code.ts'
import { LABEL, payloadOf } from '../../codegen/word.ts'
import type { Sharing } from '../sharing.ts'
import { alwaysJumps, isCall, isMark, whereAIsLive } from './effects.ts'

/** A trie of the endings seen so far, read backwards. */
interface Ending {
  /** Where a copy of it starts. */
  position: number
  longer: Map<number, Ending>
}

const JUMP_WORDS = 2

/** A merged call shows its twin's line in a call stack, so only the bundled OS's are merged. */
export function mergeTails(
  code: Code,
  sharing: Sharing,
  isInOs: (source: Source) => boolean,
): void {
  const { words, sources } = code
  const isALive = whereAIsLive(words)
  const owners = ownersOf(code)
  const root: Ending = { position: -1, longer: new Map() }
  const labels = new Map<number, number>()
  const replaced = new Map<number, { end: number; label: number }>()
  const isBarrier = (index: number): boolean =>
    index < 0 ||
    isMark(words[index]) ||
    (isCall(words[index]) && !isInOs(sources[index])) ||
    alwaysJumps(words[index])
  const extend = (ending: Ending, key: number, position: number): Ending => {
    if (!ending.longer.has(key)) ending.longer.set(key, { position, longer: new Map() })
    return ending.longer.get(key) as Ending
  }

  // Falling into a label is as good as jumping to it, and that copy has to be the one that stays.
  words.forEach((word, end) => {
    if (!isMark(word) || isBarrier(end - 1)) return
    let ending = root
    for (const key of [owners[end], instruction('0;JMP'), LABEL | payloadOf(word)]) {
      ending = extend(ending, key, -1)
    }
    for (let index = end - 1; !isBarrier(index); index--)
      ending = extend(ending, words[index], index)
  })
  words.forEach((word, last) => {
    if (!alwaysJumps(word)) return
    let ending = extend(root, owners[last], -1)
    let best: { start: number; target: number } | undefined
    for (let index = last; index === last || !isBarrier(index); index--) {
      ending = extend(ending, words[index], index)
      const isShared = ending.position !== index && ending.position >= 0
      if (isShared && !isALive[index] && last - index >= JUMP_WORDS) {
        best = { start: index, target: ending.position }
      }
    }
    if (!best || !sharing.mayOutline(sources[last])) return
    if (!labels.has(best.target)) labels.set(best.target, code.label())
    replaced.set(best.start, { end: last + 1, label: labels.get(best.target) as number })
  })

  code.words = []
  code.sources = []
  for (let index = 0; index < words.length; ) {
    code.source = sources[index]
    if (labels.has(index)) code.place(labels.get(index) as number)
    const jump = replaced.get(index)
    if (jump) code.write(jump.label, '0;JMP')
    else code.push(words[index])
    index = jump?.end ?? index + 1
  }
}

/** The start of each word's function. A tail is shared only there, so that call stacks stay right. */
function ownersOf({ words, landmarks }: Code): number[] {
  let owner = 0
  return words.map((word, index) => {
    if (isMark(word) && landmarks.get(LABEL | payloadOf(word))?.starts) owner = index
    return owner
  })
}
