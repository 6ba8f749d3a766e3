// The machine keeps the last good program, whose lines are not the editor's while a file has an error.
import { sourceFile } from '@nandpack/core'
import { aligner, type SourceLine } from '@nandpack/harness'
import { computed } from '@preact/signals'
import { loaded } from './build.ts'
import { files } from './workspace.ts'

type Texts = Map<string, string>

export const linesOf = (text: string): string[] =>
  sourceFile('', text)
    .text.split('\n')
    .map((line) => line.trim())

/** Each file is compared once, and only if a line of it is asked for. */
function mapping(from: Texts, to: Texts): (at: SourceLine) => SourceLine {
  const aligners = new Map<string, ReturnType<typeof aligner>>()
  return (at) => {
    const { file, line } = at
    const [before, after] = [from.get(file), to.get(file)]
    if (before === undefined || after === undefined || before === after) return at
    const align = aligners.get(file) ?? aligner(linesOf(before), linesOf(after))
    aligners.set(file, align)
    return { file, line: align(line - 1).index + 1 }
  }
}

const builtTexts = computed(() => new Map(Object.entries(loaded.value?.request.files ?? {})))
const toEditor = computed(() => mapping(builtTexts.value, files.value))
const toMachine = computed(() => mapping(files.value, builtTexts.value))

/** Where a line of the machine's program stands in the editor. */
export const inEditor = (at: SourceLine): SourceLine => toEditor.value(at)
/** Where a line of the editor stands in the machine's program. */
export const inMachine = (at: SourceLine): SourceLine => toMachine.value(at)

/** As `inMachine`, but a line that was typed since the build is none of the machine's. */
export function sameInMachine(at: SourceLine | undefined): SourceLine | undefined {
  const built = at && inMachine(at)
  return built && inEditor(built).line === at.line ? built : undefined
}
