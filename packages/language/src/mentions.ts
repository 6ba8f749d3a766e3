/** What a language gets from its mentions alone. */
import type { Document } from './document.ts'
import { plain } from './ranges.ts'
import type { Highlight, OutlineItem } from './types.ts'

/** What follows a function or a macro's definition, and is private to it, goes under it. */
export function outlineOfMentions({ mentions }: Document): OutlineItem[] {
  const items: OutlineItem[] = []
  for (const mention of mentions) {
    if (!mention.isDefinition) continue
    const { name, kind, isNested } = mention
    const item = { name, kind, range: plain(mention), nameRange: plain(mention), children: [] }
    const parent = isNested ? items.at(-1) : undefined
    ;(parent?.children ?? items).push(item)
    if (parent)
      Object.assign(parent.range, { endLine: item.range.endLine, endColumn: item.range.endColumn })
  }
  return items
}

export const highlightsOfMentions = ({ mentions }: Document): Highlight[] =>
  mentions.map((mention) => ({
    ...plain(mention),
    kind: mention.kind,
    isDefinition: mention.isDefinition,
  }))
