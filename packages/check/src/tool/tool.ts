/** Texts by file name. */
export type Files = Record<string, string>

export const TOOL_KINDS = ['translator', 'assembler', 'analyzer', 'compiler'] as const

export type ToolKind = (typeof TOOL_KINDS)[number]

/** A program to give to a tool, which gets only the files that its kind reads. */
export interface ToolInput {
  /** Its folder's name. */
  name: string
  files: Files
}

export type ToolMistake =
  'tool-crashed' | 'tool-hung' | 'tool-flooded' | 'tool-silent' | 'tool-not-strict'

export interface ToolFailure {
  mistake: ToolMistake
  /** Ends with the tool's own error text, if it printed any. */
  message: string
}

/**
 * Wherever the tool wrote them, the files have the book's names: one `NAME.asm` from a translator,
 * `X.hack` for each `X.asm`, and for each `X.jack` an `X.vm`, or one or both of `X.xml` and `XT.xml`.
 */
export type ToolResult =
  { files: Files; failure?: undefined } | { files?: undefined; failure: ToolFailure }

/**
 * Someone's own program. A run starts a process, so it is worth saving. Runs may overlap.
 * It rejects only when the whole check has been called off.
 */
export interface Tool {
  /** How many runs at once make good use of the machine. */
  parallel: number
  run(input: ToolInput): Promise<ToolResult>
}
