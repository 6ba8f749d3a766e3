import { disassemble } from '@nandpack/core'
import { CALL, DATA, IMPORT, LABEL, MARK, payloadOf, tagOf } from '../../codegen/word.ts'
import { printAddress } from '../../ir/print.ts'
import type { Instructions } from '../pass.ts'

/** Hack assembly that is not yet linked. A line starts at each A-instruction, and a call is one word. */
export function printInstructions({ code, calls, start }: Instructions): string {
  const nameOf = (label: number): string => {
    const landmark = code.landmarks.get(label)
    return landmark?.starts?.name ?? landmark?.name ?? `L${payloadOf(label)}`
  }
  const printWord = (word: number): string => {
    switch (tagOf(word)) {
      case MARK:
        return `\n(${nameOf(LABEL | payloadOf(word))})`
      case LABEL:
        return `\n  @${nameOf(word)}`
      case DATA:
        return `\n  @${printAddress(payloadOf(word))}`
      case IMPORT:
        return `\n  @import${payloadOf(word)}`
      case CALL:
        return `\n  call ${calls.targetOf(word).name ?? nameOf(calls.targetOf(word).label)}`
    }
    const text = disassemble(word) as string
    return text.startsWith('@') ? `\n  ${text}` : ` ${text}`
  }
  return code.words
    .slice(start)
    .map(printWord)
    .join('')
    .replace(/^ /, '  ')
    .replace(/^(\(\S+\)) /gm, '$1\n  ')
    .replace(/^\n/, '')
}
