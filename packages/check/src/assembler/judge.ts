import { assemble } from '@nandpack/assembler'
import { CompileError, counted, isError, type Program, sourceFile, stemOf } from '@nandpack/core'
import type { Fault, ToolJudge } from '../tool/judge.ts'
import { sourcesFor } from '../tool/outputs.ts'
import { withoutRuns } from '../tool/shrink.ts'
import { type Agreement, type Examination, suiteJudge, unreadable } from '../tool/suite-judge.ts'
import type { Files, Tool, ToolInput } from '../tool/tool.ts'
import { samples } from './suite.ts'
import { compareWords } from './words.ts'

async function assembleBoth(tool: Tool, { name, files }: ToolInput): Promise<Fault | Agreement> {
  let words = 0
  for (const [file, text] of Object.entries(sourcesFor('assembler', files))) {
    const source = sourceFile(file, text)
    let ours: Program
    try {
      ours = assemble(text, { name: file })
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      const [{ line, message }] = error.diagnostics.filter(isError)
      return unreadable(file, line, message, source.text)
    }
    if (ours.rom.length === 0) return unreadable(file, 1, 'It has no instruction', source.text)
    const result = await tool.run({ name, files: { [file]: text } })
    const fault = result.failure ?? compareWords(source, ours, result.files[`${stemOf(file)}.hack`])
    if (fault) return fault
    words += ours.rom.length
  }
  return { message: `${counted(words, 'word')}, all right.` }
}

async function examine(
  input: ToolInput,
  { tool, isOurs }: Examination,
): Promise<Fault | Agreement> {
  const outcome = await assembleBoth(tool, input)
  const [[file, text]] = Object.entries(input.files)
  if (outcome.mistake === undefined || !isOurs || !text.includes('AMD=')) return outcome
  // The book's second edition spells it `ADM`, and the course's programs have neither.
  const other = await assembleBoth(tool, {
    name: input.name,
    files: { [file]: text.replaceAll('AMD=', 'ADM=') },
  })
  return other.mistake === undefined ? other : outcome
}

function* smaller(files: Files): Generator<Files> {
  const [[file, text]] = Object.entries(files)
  for (const lines of withoutRuns(text.split(/(?<=\n)/))) {
    if (lines.some((line) => /^\s*[^\s(/]/.test(line))) yield { [file]: lines.join('') }
  }
}

export const judgeAssembler: ToolJudge = suiteJudge({ samples, examine, smaller })
