import { CompileError, isError, quote } from '@nandpack/core'
import type { Excerpt, Fault, ToolJudge } from '../tool/judge.ts'
import {
  type Agreement,
  type Examination,
  type Examiner,
  type Sample,
  suiteJudge,
  unreadable,
} from '../tool/suite-judge.ts'
import type { Files, Tool, ToolInput } from '../tool/tool.ts'
import { plain, readAssembly } from '../translation/assembly.ts'
import { checkTranslation } from '../translation/check-translation.ts'
import { type CheckResult, contextOf } from '../translation/result.ts'
import { smallerPrograms } from './smaller.ts'
import { allSamples, BOOTSTRAP, BRANCHES, FUNCTION, project7Samples } from './suite.ts'

/** No verdict has this: it only tells the judge to leave project 8 out. */
const NOT_YET: Fault = { mistake: 'not-yet', message: '' }

const AT_BOUNDARY =
  'It writes no code for `label` or `function`, so it was judged as a translator for project 7.'

const NO_BOOTSTRAP: Fault = {
  mistake: 'bootstrap',
  message:
    'There is no bootstrap. Given a folder with `Sys.init`, a translator must first set SP to 256 ' +
    'and `call Sys.init 0`. If yours does so only with a flag, add that to its command.',
}

/** Judges a VM translator by running what it writes beside the reference VM. */
export const judgeTranslator: ToolJudge = async function* (tool, request) {
  const judged = new Set<string>()
  for await (const verdict of suiteJudge(examiner(allSamples, !request.exhaustive))(
    tool,
    request,
  )) {
    if (verdict.mistake !== NOT_YET.mistake) {
      judged.add(verdict.program)
      yield verdict
      continue
    }
    const rest = (): Sample[] => project7Samples().filter(({ name }) => !judged.has(name))
    let note: string | undefined = AT_BOUNDARY
    for await (const next of suiteJudge(examiner(rest, false))(tool, {})) {
      yield { ...next, note }
      note = undefined
    }
  }
}

function examiner(samples: () => Sample[], mayStop: boolean): Examiner {
  /** By program: the command at fault, which a cut should keep. */
  const culprits = new WeakMap<Files, CheckResult['command'] | 'whole'>()
  return {
    samples,
    async examine(input: ToolInput, { tool, isOurs }: Examination): Promise<Fault | Agreement> {
      const { files: written, failure } = await tool.run(input)
      const [asmName, asmText] = Object.entries(written ?? {})[0] ?? ['', '']
      const outcome = failure ?? compare(input, asmName, asmText, isOurs)
      // A label is repeated by two commands, so nothing is gained by keeping one.
      if ('command' in outcome && outcome.mistake !== 'label-repeated')
        culprits.set(input.files, outcome.command ?? null)
      const isBoundary = mayStop && outcome.mistake && input.files === BRANCHES.files
      if (!isBoundary || !(await isForProject7(tool, asmText))) return outcome
      culprits.set(input.files, 'whole')
      return NOT_YET
    },
    smaller(files: Files): Iterable<Files> {
      const culprit = culprits.get(files) ?? null
      return culprit === 'whole' ? [] : smallerPrograms(files, culprit)
    },
  }
}

/** Whether the tool refuses or ignores both branches and functions, given its output for the first. */
async function isForProject7(tool: Tool, branches: string): Promise<boolean> {
  const hasLabel = (text: string, name: string): boolean =>
    (text.match(/^\s*\(.*\)/gm) ?? []).some((label) => plain(label).includes(name))
  if (hasLabel(branches, 'again')) return false
  const [text = ''] = Object.values((await tool.run(FUNCTION)).files ?? {})
  // A translator that numbers its labels still has to restore THAT.
  return !hasLabel(text, 'difference') && !/^\s*@(THAT|R?4)\b/m.test(text)
}

function compare(
  { name, files }: ToolInput,
  file: string,
  text: string,
  isOurs: boolean,
): (Fault & Pick<Partial<CheckResult>, 'command'>) | Agreement {
  const output = (line?: number | null, lines?: CheckResult['lines']): Excerpt => ({
    title: `Your ${file}`,
    text,
    line: line ?? undefined,
    context: contextOf(line ?? 0, lines),
  })
  let result: CheckResult
  try {
    result = checkTranslation(files, text, { asmName: file, anyBootstrap: true })
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown
    const [{ file: where = file, line = 1, message }] = thrown.diagnostics.filter(isError)
    if (where !== file) return unreadable(where, line, message, files[where] ?? '')
    const problem = `Line ${line} of ${quote(file)} is not Hack assembly. ${message}.`
    return { mistake: 'bad-assembly', message: problem, file, line, excerpts: [output(line)] }
  }
  const { mistake, message, line, command } = result
  if (mistake === null) {
    const needsBootstrap = isOurs && name === BOOTSTRAP.name
    const lacksIt = needsBootstrap && !readAssembly(text, file).setsSp
    return lacksIt ? { ...NO_BOOTSTRAP, file, excerpts: [output(1)] } : { message }
  }
  const source = command && files[command.file]
  const excerpts = source ? [{ title: command.file, text: source, line: command.line }] : []
  return {
    mistake,
    message,
    file,
    line,
    command,
    excerpts: [...excerpts, output(line, result.lines)],
  }
}
