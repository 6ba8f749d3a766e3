import { compile, compileFile, isSourceFile } from '@nandpack/compiler'
import { CompileError, type Diagnostic, extensionOf, isError, quote } from '@nandpack/core'
import type { Tool, ToolResult } from './tool.ts'

/** The same tool, but what it writes must be fit for the course's own tools as well as for ours. */
export function strictly(tool: Tool): Tool {
  return {
    parallel: tool.parallel,
    async run(input): Promise<ToolResult> {
      const result = await tool.run(input)
      for (const [file, text] of Object.entries(result.files ?? {})) {
        const refusal = refusalOf(file, text)
        if (!refusal) continue
        const message = `Line ${refusal.line} of ${quote(file)}: ${refusal.message}`
        return { failure: { mistake: 'tool-not-strict', message } }
      }
      return result
    },
  }
}

/** A file that is wrong by any rules is left to the judge, which has more to say about it. */
function refusalOf(file: string, text: string): Diagnostic | undefined {
  if (isSourceFile(file)) return compileFile(file, text, 'standard').refusals?.[0]
  if (!['.asm', '.hack'].includes(extensionOf(file))) return undefined
  const refusal = errorIn(file, text, true)
  return refusal && !errorIn(file, text, false) ? refusal : undefined
}

function errorIn(file: string, text: string, strict: boolean): Diagnostic | undefined {
  try {
    compile({ [file]: text }, { strict })
    return undefined
  } catch (thrown) {
    if (thrown instanceof CompileError) return thrown.diagnostics.find(isError)
    throw thrown
  }
}
