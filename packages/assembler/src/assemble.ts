import {
  CompileError,
  checkReadable,
  diagnoseFile,
  diagnosticsOf,
  extensionOf,
  type Program,
  Reporter,
  ROM_SIZE,
  resolveOptions,
  type SourceFile,
  sourceFile,
  stemOf,
  throwIfErrors,
} from '@nandpack/core'
import { FirstPass, type Trace } from './first-pass.ts'
import { type Image, imageOf } from './image.ts'
import { redirectFarJumps } from './jump-table.ts'
import { tooManyTargets } from './problems.ts'
import { SecondPass } from './second-pass.ts'
import { refuseAssembly, refuseOverflow } from './strict.ts'
import { uniqueName } from './unique-name.ts'

export interface AssembleOptions {
  /** The program's name, which diagnostics give as `NAME.asm`. */
  name?: string
  /** Refuse what the course's assembler refuses. */
  strict?: boolean
}

/** Assembles Hack assembly, with symbols, expressions and macros. Throws a `CompileError`. */
export function assemble(text: string, options: AssembleOptions = {}): Program {
  const { name = 'program', strict } = options
  const file = extensionOf(name) === '.asm' ? name : `${name}.asm`
  const image = assembleFile(sourceFile(file, text), strict)
  return {
    name: stemOf(file),
    ...image,
    files: { [file]: text },
    options: resolveOptions({ strict }),
  }
}

export function assembleFile(source: SourceFile, strict = false): Image {
  const { first, second, reporter } = runPasses(source)
  if (strict) {
    refuseAssembly(source.text, reporter)
    refuseOverflow(first.lines, reporter)
    throwIfErrors(diagnosticsOf(reporter, strict))
  }
  const { operands, variables } = second
  const fits = first.words.length <= ROM_SIZE
  const jumpTable = fits ? undefined : redirectFarJumps(first.words, operands)
  if (!fits && !jumpTable) throw new CompileError([diagnoseFile(tooManyTargets(), source.name)])
  const image = imageOf(source.name, first.words, first.lines)
  for (const { name, address } of [...first.labels, ...variables]) image.symbols[name] = address
  return {
    ...image,
    ...(jumpTable && { jumpTable }),
    operands,
    dataSymbols: variables.map((variable) => variable.name),
    warnings: reporter.diagnostics,
  }
}

interface Passes {
  first: FirstPass
  second: SecondPass
  reporter: Reporter
}

export function runPasses(source: SourceFile, trace?: Trace): Passes {
  const unreadable = checkReadable(source)
  if (unreadable) throw new CompileError([unreadable])
  const reporter = new Reporter(source)
  const first = new FirstPass(source.text, reporter, trace)
  if (!first.isComplete) throw new CompileError(reporter.diagnostics)
  const second = new SecondPass(first, reporter)
  throwIfErrors(reporter.diagnostics)
  renameLocalLabels(first)
  return { first, second, reporter }
}

/** `WAIT$loop.2` for the second label that expansions have made, if it is `loop` in `WAIT`. */
function renameLocalLabels({ labels, globals }: FirstPass): void {
  let count = 0
  for (const label of labels) {
    if (!label.expansion) continue
    const name = `${label.expansion.macro.name}$${label.name}.${++count}`
    label.name = uniqueName(name, (candidate) => globals.has(candidate))
  }
}
