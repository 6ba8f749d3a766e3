import type { Extension } from '@codemirror/state'
import { hoverTooltip } from '@codemirror/view'
import { ask } from '../../state/language.ts'
import { positionOf, spanOf } from './positions.ts'
import { rendered } from './rendered.ts'

export const hover = (file: string): Extension =>
  hoverTooltip(
    async ({ state: { doc } }, offset) => {
      const found = await ask('hover', file, positionOf(doc, offset))
      // A line's commands and assembly are in the next pane.
      if (!found || found.code.some(({ language }) => language === 'asm')) return null
      const { from, to } = spanOf(doc, found.range)
      const dom = rendered(
        'cm-note',
        <>
          <pre>{found.code.map(({ text }) => text).join('\n')}</pre>
          {found.documentation && <p>{found.documentation}</p>}
        </>,
      )
      return { pos: from, end: to, above: true, create: () => ({ dom }) }
    },
    { hideOnChange: true },
  )
