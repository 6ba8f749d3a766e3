interface Line {
  indent: number
  /** With its indentation. */
  text: string
  /** A comment that ends the line, after `text`. Where that is empty, it goes on the one above. */
  remark?: string
  /** The line of the source on which this one ends. */
  origin: number
}

/** Remarks are not lined up where that would take one further than this from its code. */
const MAX_GAP = 32

/** The lines of the formatted file. */
export class Page {
  readonly #lines: Line[] = []
  readonly #lineEnds: string[]

  /** Takes the end of each line of the source, so that even a mixture of them is kept. */
  constructor(lineEnds: string[]) {
    this.#lineEnds = lineEnds
  }

  get #last(): Line {
    return this.#lines[this.#lines.length - 1]
  }

  get indent(): number {
    return this.#last.indent
  }

  get hasRemark(): boolean {
    return this.#last.remark !== undefined
  }

  /** Counted from 0. */
  get column(): number {
    const { text, remark } = this.#last
    return text.length + (remark === undefined ? 0 : remark.length + 1)
  }

  newLine(indent: number, isApart = false): void {
    if (isApart && this.#lines.length > 0) this.#lines.push({ indent: 0, text: '', origin: 0 })
    this.#lines.push({ indent, text: ' '.repeat(indent), origin: 0 })
  }

  write(text: string, origin: number): void {
    const line = this.#last
    line.text += line.remark === undefined ? text : ` ${line.remark}${text}`
    line.remark = undefined
    line.origin = origin
  }

  /** For a comment or string of several lines. The rest of them are written as they are. */
  writeLines([first, ...rest]: string[], origin: number): void {
    const { indent } = this
    this.write(first, origin)
    for (const text of rest) this.#lines.push({ indent, text, origin: ++origin })
  }

  remark(text: string, origin: number): void {
    this.write('', origin)
    this.#last.remark = text
  }

  continueRemark(remark: string, origin: number): void {
    this.#lines.push({ indent: this.indent, text: '', remark, origin })
  }

  toString(): string {
    const lines = this.#lines
    for (let start = 0; start < lines.length; ) start = alignRemarks(lines, start)
    let end = this.#lineEnds[0] ?? '\n'
    return lines
      .map(({ text, origin }) => {
        // An empty line ends as the one above, or a lone CR might join it to make one line end.
        if (text !== '') end = this.#lineEnds[origin - 1] ?? end
        return text + end
      })
      .join('')
  }
}

/** Lines up the remarks of neighbouring lines of one depth. Returns where the next run may start. */
function alignRemarks(lines: Line[], start: number): number {
  const { indent, text, remark } = lines[start]
  if (remark === undefined) return start + 1
  let [shortest, longest, end] = [text.length, text.length, start + 1]
  for (; lines[end]?.remark !== undefined && lines[end].indent === indent; end++) {
    const length = lines[end].text.length || longest
    // A run ends after a remark that goes on, as it does at a comment that merely stands there.
    if (lines[end - 1].text === '' && lines[end].text !== '') break
    if (Math.max(longest, length) - Math.min(shortest, length) > MAX_GAP) break
    shortest = Math.min(shortest, length)
    longest = Math.max(longest, length)
  }
  for (const line of lines.slice(start, end))
    line.text = line.text.padEnd(longest + 1) + line.remark
  return end
}
