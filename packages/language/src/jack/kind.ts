import type { FileKind } from '../file-kind.ts'
import { jackMentions } from './mentions.ts'

export const JACK: FileKind = {
  mentions: jackMentions,
}
