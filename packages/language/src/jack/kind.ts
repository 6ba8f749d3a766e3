import type { FileKind } from '../file-kind.ts'
import { formatJack } from '../format/format.ts'
import { touches } from '../ranges.ts'
import { findings } from './advice.ts'
import { completions } from './completions.ts'
import { describe } from './describe.ts'
import { fixes } from './fixes.ts'
import { highlights } from './highlights.ts'
import { jackMentions } from './mentions.ts'
import { outline } from './outline.ts'
import { rename } from './rename.ts'
import { signature } from './signature.ts'
import { classOf, indexBefore, STATEMENT_KEYWORDS } from './tree.ts'

export const JACK: FileKind = {
  mentions: jackMentions,
  findings,
  completions,
  signature,
  describe,
  outline,
  highlights,
  fixes,
  rename,
  format: formatJack,
  openingWordAt(document, at) {
    const resolved = classOf(document)
    const token = resolved.tree.tokens[indexBefore(resolved, { ...at, column: at.column + 1 })]
    return token && STATEMENT_KEYWORDS.includes(token.kind) && touches(token, at)
      ? token
      : undefined
  },
}
