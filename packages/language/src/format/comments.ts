const TAB_STOP = 4

/** The columns that the start of a line takes. */
export function widthOf(text: string): number {
  if (!text.includes('\t')) return text.length
  let width = 0
  for (const character of text) width += character === '\t' ? TAB_STOP - (width % TAB_STOP) : 1
  return width
}

export function trimEnd(line: string): string {
  let end = line.length
  while (line[end - 1] === ' ' || line[end - 1] === '\t') end--
  return line.slice(0, end)
}

/**
 * The lines of a comment that has moved from one column to another. A margin of stars is lined up.
 * Any other text, which may be a table or a picture, moves as a whole.
 */
export function moveComment(text: string, from: number, to: number): string[] {
  const [first, ...rest] = text.split('\n').map(trimEnd)
  const lines = rest.map((line) => {
    const words = line.replace(/^[ \t]+/, '')
    return { words, indent: widthOf(line.slice(0, line.length - words.length)) }
  })
  const written = lines.filter(({ words }) => words !== '')
  const least = written.reduce((low, { indent }) => Math.min(low, indent), Infinity)
  const isEven = written.every(({ words, indent }) => indent === least || words === '*/')
  const hasMargin =
    (isEven || first.startsWith('/**')) && written.every(({ words }) => words.startsWith('*'))
  // The rows of a box of stars start under its slash.
  const margin = isEven && least === from && /^\/\*{3}/.test(first) ? to : to + 1
  const shift = Math.max(to - from, -least)
  const moved = lines.map(
    ({ words, indent }) => words && ' '.repeat(hasMargin ? margin : indent + shift) + words,
  )
  return [first, ...moved]
}
