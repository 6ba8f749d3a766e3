/** A file as the checks of a program need it. Its code is generated only if it is asked for. */
import { type ClassInfo, diagnose, isError, MAX_DIAGNOSTICS, stemOf } from '@nandpack/core'
import {
  type Command,
  type CommandRange,
  describeClass,
  splitFunctions,
  type VmModule,
} from '@nandpack/vm'
import type { Fragment } from '../codegen/fragment.ts'
import { type CompiledFile, compileModule } from '../compile-file.ts'
import { MAX_FUNCTIONS } from '../limits.ts'
import { missingReturn } from '../problems.ts'
import { analyzeFlow } from '../translator/flow.ts'
import { FunctionTranslator } from '../translator/function-translator.ts'
import type { Definition } from '../translator/object.ts'
import { referencesIn } from '../translator/translate.ts'

interface Facts extends Pick<Definition, 'calls' | 'statics'> {
  /** In commands. */
  length: number
  runsOff: boolean
  /** The line that the function was on when `calls` was found. */
  line: number
  fragment?: Fragment
}

/** By a function's first command, which is the same object for as long as the function is unchanged. */
const known = new WeakMap<Command, Facts>()

function factsOf(module: VmModule, range: CommandRange): Facts {
  const first = module.commands[range.start]
  let facts = known.get(first)
  if (!facts) {
    const length = range.end - range.start
    const runsOff = analyzeFlow(module.commands, range).depths[length] !== undefined
    facts = { ...referencesIn(module, range), length, runsOff, line: first.line }
    known.set(first, facts)
  }
  for (const call of facts.calls) call.line += first.line - facts.line
  facts.line = first.line
  return facts
}

/** It gives the diagnostics that `compileModule` would. A fragment is good only for its length. */
export function declare(module: VmModule): CompiledFile {
  const { source, commands, names, references, refusals } = module
  const ranges = splitFunctions(commands, (first) => known.get(first)?.length)
  if (module.diagnostics.some(isError) || ranges.length > MAX_FUNCTIONS) {
    return compileModule(module, 'standard')
  }
  const stem = stemOf(source.name)
  const openEnds: CommandRange[] = []
  const definitions = ranges.map((range): Definition => {
    const { name, locals } = range
    const { line, column } = commands[range.start]
    const facts = factsOf(module, range)
    const { calls, statics } = facts
    if (name !== undefined && facts.runsOff) openEnds.push(range)
    return {
      name,
      locals,
      line,
      column,
      calls,
      statics,
      get fragment(): Fragment {
        facts.fragment ??= new FunctionTranslator(
          commands,
          range,
          'standard',
          name ?? stem,
        ).translate()
        return facts.fragment
      },
    }
  })
  const warnings = openEnds
    .slice(0, MAX_DIAGNOSTICS)
    .map(({ name, end }) => diagnose(missingReturn(name as string), source, commands[end - 1]))
  const subroutines = ranges.flatMap(({ name }) =>
    name === undefined ? [] : { name, ...names?.functions.get(name) },
  )
  let classInfo: ClassInfo | undefined
  return {
    object: { definitions, commandCount: commands.length },
    outline: { name: names?.className ?? stem, subroutines },
    references,
    diagnostics: [...module.diagnostics, ...warnings],
    refusals,
    get classInfo(): ClassInfo {
      classInfo ??= describeClass(module)
      return classInfo
    },
  }
}
