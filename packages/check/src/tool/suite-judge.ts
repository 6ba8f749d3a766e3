import { type Fault, failed, passed, type ToolJudge, type Verdict } from './judge.ts'
import { shrink } from './shrink.ts'
import type { Files, Tool, ToolInput } from './tool.ts'
import { runTrials, type Trial } from './trials.ts'

/** A program of our own. */
export interface Sample extends ToolInput {
  feature: string
}

/** What is right about a program's output. */
export interface Agreement {
  mistake?: undefined
  message: string
  /** Narrows the sample's feature, as in "tokens only". */
  proviso?: string
}

export interface Examination {
  tool: Tool
  /** Whether the program is ours, or a cut of ours, and so leaves the tool no choices. */
  isOurs: boolean
  /** Whether nothing comes after it, so that a tool that does only part of the job must fail. */
  isFinal: boolean
}

/** All that is particular to one kind of tool. */
export interface Examiner {
  /** From the simplest feature up, and then random programs. */
  samples(): Sample[]
  examine(input: ToolInput, examination: Examination): Promise<Fault | Agreement>
  /** Valid programs that are smaller, the boldest cut first. */
  smaller(files: Files): Iterable<Files>
  /** Looks closer at a fault that is about to be shown, which may cost another run of the tool. */
  locate?(input: ToolInput, fault: Fault, examination: Examination): Promise<Fault>
}

/** Each attempt would take the whole time limit, or any program would fail alike. */
const UNSHRINKABLE = ['tool-hung', 'tool-flooded', 'tree-missing']

export function suiteJudge(examiner: Examiner): ToolJudge {
  return (tool, request) => {
    const { programs = [], exhaustive = false } = request
    const isOurs = programs.length === 0
    const inputs: (ToolInput & { path?: string; feature?: string })[] = isOurs
      ? examiner.samples()
      : programs
    const trials = inputs.map((input, index): Trial => {
      const { name, path: program = name, feature } = input
      const isFinal = !isOurs || exhaustive || index === inputs.length - 1
      const examination = { tool, isOurs, isFinal }
      let fault: Fault
      return {
        program,
        async run(): Promise<Verdict> {
          const outcome = await examiner.examine(input, examination)
          if (outcome.mistake === undefined) {
            const proviso = outcome.proviso ? ` (${outcome.proviso})` : ''
            return passed(program, outcome.message, feature && feature + proviso)
          }
          fault = outcome
          return failed(program, fault, feature)
        },
        shrink: () => explain(examiner, input, fault, examination),
      }
    })
    return runTrials(trials, { ...request, parallel: tool.parallel })
  }
}

async function explain(
  examiner: Examiner,
  { name, files }: ToolInput,
  fault: Fault,
  examination: Examination,
): Promise<Fault> {
  const { tool, isOurs } = examination
  // A user's own program stays whole, so that the line at fault is a line of their file.
  const shrinks = isOurs && !UNSHRINKABLE.includes(fault.mistake)
  if (shrinks && fault.mistake.startsWith('tool-')) {
    // A tool that fails so on the simplest program does not work at all, whatever it is given.
    const [simplest] = examiner.samples()
    const { failure } = simplest.name === name ? { failure: fault } : await tool.run(simplest)
    if (failure && isAlike(failure, fault)) return fault
  }
  const { input, failure } = await shrink(files, fault, {
    smaller: shrinks ? examiner.smaller : () => [],
    async attempt(smaller): Promise<Fault | undefined> {
      const outcome = await examiner.examine({ name, files: smaller }, examination)
      return outcome.mistake !== undefined && isAlike(outcome, fault) ? outcome : undefined
    },
    parallel: tool.parallel,
  })
  const located = (await examiner.locate?.({ name, files: input }, failure, examination)) ?? failure
  if (!isOurs) return located
  const shown = located.excerpts ?? []
  const others = Object.entries(input)
    .filter(([title]) => !shown.some((excerpt) => excerpt.title === title))
    .map(([title, text]) => ({ title, text }))
  return { ...located, excerpts: [...others, ...shown] }
}

/** A smaller program may crash a tool in a new way, so a crash must keep its last words. */
function isAlike(one: Fault, other: Fault): boolean {
  const lastWords = ({ message }: Fault): string =>
    message.slice(message.lastIndexOf('\n') + 1).replace(/\d+/g, '')
  if (one.mistake !== other.mistake) return false
  return !one.mistake.startsWith('tool-') || lastWords(one) === lastWords(other)
}

/** The fault of a program that we cannot read ourselves. */
export function unreadable(file: string, line: number, problem: string, text: string): Fault {
  const message = `The program itself has an error, so it cannot test your tool. ${problem}.`
  return { mistake: 'program-fault', message, file, line, excerpts: [{ title: file, text, line }] }
}
