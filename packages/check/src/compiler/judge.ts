import { counted, type Diagnostic, isError, quote, sourceFile, stemOf } from '@nandpack/core'
import { compileJack } from '@nandpack/jack'
import { parseVm, type VmModule } from '@nandpack/vm'
import { smallerJack } from '../jack/smaller.ts'
import type { Fault, ToolJudge } from '../tool/judge.ts'
import { sourcesFor } from '../tool/outputs.ts'
import { type Agreement, type Examination, suiteJudge, unreadable } from '../tool/suite-judge.ts'
import type { Files, ToolInput } from '../tool/tool.ts'
import { blame, TRACEABLE } from './blame.ts'
import { choicesOf } from './choices.ts'
import { compare } from './compare.ts'
import { marked } from './marks.ts'
import { type Choice, settle } from './settle.ts'
import { samples } from './suite.ts'

/** We take these with a warning, but the course's emulator does not. */
const NOT_VM = ['vm-negative-constant', 'vm-upper-case']

const CHOICE_WORDS: Record<Choice, string> = {
  grouping: 'how operators group',
  order: 'the order of evaluation',
  conditions: 'what a number means as a condition',
  strings: 'backslashes and other odd characters in strings',
}

function rewritten(
  { name, files }: ToolInput,
  rewrite: (file: string, text: string) => string,
): ToolInput {
  const classes = Object.entries(sourcesFor('compiler', files))
  return {
    name,
    files: Object.fromEntries(classes.map(([file, text]) => [file, rewrite(file, text)])),
  }
}

/** What is wrong with a class's VM code before any of it runs. */
function findUnrunnable(ours: VmModule, theirs: VmModule): Fault | undefined {
  const { name: file, text } = ours.source
  const fault = (mistake: string, message: string, within?: string, found?: Diagnostic): Fault => {
    const line = ours.commands.find((one) => one.op === 'function' && one.name === within)?.line
    const output = {
      title: `Your ${theirs.source.name}`,
      text: theirs.source.text,
      line: found?.line,
    }
    return { mistake, message, file, line, excerpts: [{ title: file, text, line }, output] }
  }
  const headings = theirs.commands.flatMap((command) => (command.op === 'function' ? command : []))
  const error = theirs.diagnostics.find((found) => isError(found) || NOT_VM.includes(found.code))
  if (error) {
    const within = headings.findLast(({ line }) => line <= error.line)?.name
    const message = `Line ${error.line} of your ${theirs.source.name} is not valid VM code. ${error.message}.`
    return fault('output-invalid', message, within, error)
  }
  const defined = new Set(headings.map(({ name }) => name))
  const missing = [...(ours.names?.functions.keys() ?? [])].find((name) => !defined.has(name))
  if (missing === undefined) return undefined
  return fault(
    'subroutine-missing',
    `Your ${theirs.source.name} has no ${quote(`function ${missing}`)}.`,
    missing,
  )
}

async function compileBoth(
  input: ToolInput,
  { tool, isOurs }: Examination,
  isMarked = false,
): Promise<Fault | Agreement> {
  const classes = Object.entries(sourcesFor('compiler', input.files))
  const ours = classes.map((file) => compileJack(sourceFile(...file)))
  for (const { source, diagnostics } of ours) {
    const error = diagnostics.find(isError)
    if (error) return unreadable(source.name, error.line, error.message, source.text)
  }
  const { files, failure } = await tool.run(input)
  if (failure) return failure
  const theirs = classes.map(([file]) => {
    const name = `${stemOf(file)}.vm`
    return parseVm(sourceFile(name, files[name]))
  })
  const unrunnable = ours
    .map((module, index) => findUnrunnable(module, theirs[index]))
    .find(Boolean)
  if (unrunnable) return unrunnable

  const { agreed, difference, cutShort } = compare(ours, theirs, { wantsTruthValues: isOurs })
  if (difference) return blame(difference, { ours, theirs, isMarked })
  if (agreed === 0) {
    const message = `This program cannot test your compiler: nothing happens in it before ${cutShort ?? 'it ends'}.`
    return { mistake: 'program-fault', message }
  }
  const reach = cutShort ? `The rest was not compared, as ${cutShort}.` : 'It ran to its end.'
  return {
    message: `All right in ${counted(agreed, 'point')}: calls, results and stores. ${reach}`,
  }
}

/** The user's program, changed so that the choices in which their compiler differs cannot matter. */
async function settled(
  input: ToolInput,
  { tool, isOurs }: Examination,
): Promise<[ToolInput, Choice[]]> {
  const choices = isOurs ? [] : await choicesOf(tool, input.files)
  return [
    choices.length > 0 ? rewritten(input, (file, text) => settle(file, text, choices)) : input,
    choices,
  ]
}

/** Shows the user's own text, in place of the one that we changed. Lines are the same in both. */
function withSources(fault: Fault, files: Files): Fault {
  const excerpts = fault.excerpts?.map((excerpt) => {
    const { title } = excerpt
    return Object.hasOwn(files, title)
      ? { ...excerpt, text: sourceFile(title, files[title]).text }
      : excerpt
  })
  return { ...fault, excerpts }
}

const isOfBehaviour = ({ mistake }: Fault): boolean =>
  !/^(tool-|program-fault|output-invalid|subroutine-missing)/.test(mistake)

async function examine(input: ToolInput, examination: Examination): Promise<Fault | Agreement> {
  const outcome = await compileBoth(input, examination)
  if (outcome.mistake === undefined || !isOfBehaviour(outcome)) return outcome
  const [changed, choices] = await settled(input, examination)
  if (choices.length === 0) return outcome
  const second = await compileBoth(changed, examination)
  if (second.mistake !== undefined) return withSources(second, input.files)
  const open = choices.map((choice) => CHOICE_WORDS[choice]).join(' and ')
  return {
    message: `${second.message} The program was first freed of what the book leaves open: ${open}.`,
  }
}

async function locate(input: ToolInput, fault: Fault, examination: Examination): Promise<Fault> {
  if (!TRACEABLE.includes(fault.mistake)) return fault
  const [changed] = await settled(input, examination)
  const closer = await compileBoth(rewritten(changed, marked), examination, true)
  // A compiler that gets the marks themselves wrong tells us nothing by them.
  const isUseful = closer.mistake !== undefined && isOfBehaviour(closer)
  return isUseful && (await canMark(examination)) ? withSources(closer, input.files) : fault
}

const markedProbe = (): ToolInput =>
  rewritten(
    {
      name: 'Marks',
      files: {
        'Main.jack': 'class Main {\nfunction int main() {\ndo Output.println();\nreturn 0;\n}\n}\n',
      },
    },
    marked,
  )

const canMark = async (examination: Examination): Promise<boolean> =>
  (await compileBoth(markedProbe(), examination, true)).mistake === undefined

export const judgeCompiler: ToolJudge = suiteJudge({
  samples,
  examine,
  smaller: smallerJack,
  locate,
})
