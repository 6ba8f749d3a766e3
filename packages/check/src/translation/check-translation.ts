import { type CompileOptions, loadModules } from '@nandpack/compiler'
import { counted, ENTRY, isOsFile, TEMP, TEMP_COUNT } from '@nandpack/core'
import { VmAction } from '@nandpack/emulator'
import type { VmModule } from '@nandpack/vm'
import { type Assembly, readAssembly } from './assembly.ts'
import { AssemblyRun } from './assembly-run.ts'
import { type BootstrapFreedom, needlessBootstrap, startsWithoutBootstrap } from './bootstrap.ts'
import { damagedPrologue } from './cause/late-lcl.ts'
import { locate } from './cause/locate.ts'
import { repeatedLabel } from './causes.ts'
import { Comparison } from './comparison.ts'
import type { Finding } from './finding.ts'
import { findFunctions } from './function-labels.ts'
import { ReferenceRun } from './reference-run.ts'
import { type CheckResult, failure, passing } from './result.ts'
import type { Runs } from './runs.ts'
import { type Cells, cellsFromScript, passesScript, startingRam } from './set-up.ts'
import { findSharedLabel } from './shared-labels.ts'
import { Statics } from './statics.ts'

export interface CheckOptions extends CompileOptions {
  /** The assembly file's name, for diagnostics. */
  asmName?: string
  /** How many VM steps to compare of a program that goes on. Default 1,000,000. */
  steps?: number
  /**
   * Lets a translator always write its bootstrap, or never: one that has no `Sys.init` to call is
   * skipped, and with none and no script, the run starts at `Sys.init`.
   */
  anyBootstrap?: boolean
}

const DEFAULT_STEPS = 1_000_000
/** More than a translation takes on average, unless it is waiting in delay loops. */
const CYCLES_PER_STEP = 40

function functionNames(modules: VmModule[]): string[] {
  return modules.flatMap(({ commands }) =>
    commands.flatMap((command) => (command.op === 'function' ? [command.name] : [])),
  )
}

/** Students translate only the folder's own files, whereas our compiler links in an OS. */
function translatedModules(modules: VmModule[], assembly: Assembly): VmModule[] {
  const os = modules.filter(({ source }) => isOsFile(source.name))
  const hasOs = findFunctions(functionNames(os), assembly.labels).size > 0
  return hasOs ? modules : modules.filter((module) => !os.includes(module))
}

/**
 * Runs someone's own translation of a folder beside the reference VM, and says where it first goes
 * wrong. Throws a `CompileError` if the VM code or the assembly cannot be read.
 */
export function checkTranslation(
  files: Record<string, string>,
  asmText: string,
  {
    asmName = 'translation.asm',
    steps = DEFAULT_STEPS,
    anyBootstrap = false,
    ...options
  }: CheckOptions = {},
): CheckResult {
  const sources = loadModules(files, { ...options, prefer: options.prefer ?? 'vm' })
  const assembly = readAssembly(asmText, asmName)
  const modules = translatedModules(sources, assembly)
  const freedom = {
    mayJump: options.bootstrap === 'jump' || options.bootstrap === 'none',
    passesScript: () => passesScript(files, asmText),
  }
  const cells = cellsFromScript(files)
  const compare = (start: number, points = Number.POSITIVE_INFINITY): Outcome =>
    compareUpTo(startRuns(modules, assembly, cells, start), freedom, steps, points)

  const first = startRuns(modules, assembly, cells, 0)
  const [start, ...others] = anyBootstrap ? startsWithoutBootstrap(first, cells !== undefined) : [0]
  first.translation.startAt(start)
  let outcome = compareUpTo(first, freedom, steps, Number.POSITIVE_INFINITY)
  for (const other of outcome.finding ? others : []) {
    const next = compare(other)
    if (next.finding) continue
    outcome = next
    break
  }
  const { runs, compared, ended, finding } = outcome
  const { vm } = runs.reference
  const report = (found: Finding): CheckResult => failure(found, runs, asmText, compared)
  if (finding && assembly.program.rom.length === 0) return report(NO_CODE)
  const needless = finding && !anyBootstrap && needlessBootstrap(runs)
  if (needless) return report(needless)
  if (finding?.isCause || finding?.mistake === 'bootstrap')
    return report({ ...finding, isCause: true })
  // Its cause lies before the last point of agreement, where `locate` does not look.
  if (finding?.isCause === false) return report(unsure(finding))
  if (finding) {
    const agreed = finding.after ?? compared
    const hasRun = agreed > 0 || vm.code.topLevel !== undefined
    const cause =
      damagedPrologue(runs, finding) ??
      (hasRun ? locate(compare(start, agreed).runs, finding, steps) : undefined)
    return report(cause ?? unsure(finding))
  }
  if (vm.fault && vm.fault.kind !== 'sys-error') return report(programFault(runs.reference))
  const agreed = `The assembly agrees with the VM program at ${counted(compared, 'point')}`
  const reach = vm.fault
    ? 'up to its call of `Sys.error`'
    : `in its first ${counted(vm.steps, 'step')}`
  return passing(
    `${agreed}: every function entry and return ${ended ? 'and the end' : reach}.${caveats(runs)}`,
    compared,
  )
}

function startRuns(
  modules: VmModule[],
  assembly: Assembly,
  cells: Cells | undefined,
  start: number,
): Runs {
  const reference = new ReferenceRun(modules)
  const { vm } = reference
  const inFunction = vm.instruction.action === VmAction.function
  const boots = vm.code.functions.has(ENTRY) && assembly.setsSp
  vm.ram.set(startingRam(boots ? 'bootstrap' : inFunction ? 'function' : 'commands', cells))
  const runs = {
    reference,
    assembly,
    translation: new AssemblyRun(assembly, vm.ram),
    statics: new Statics(modules, reference.statics, assembly.variables),
    entries: findFunctions(functionNames(modules), assembly.labels),
  }
  runs.translation.startAt(start)
  return runs
}

interface Outcome {
  runs: Runs
  compared: number
  ended: boolean
  finding: Finding | undefined
}

function compareUpTo(
  runs: Runs,
  freedom: BootstrapFreedom,
  steps: number,
  points: number,
): Outcome {
  const { reference, translation, assembly } = runs
  const comparison = new Comparison(runs, freedom)
  let finding = findSharedLabel(reference.vm.code, assembly)
  let ended = false
  while (!finding && !ended && comparison.compared < points) {
    const point = translation.cpu.cycles < steps * CYCLES_PER_STEP && reference.next(steps)
    if (!point) break
    finding = comparison.compareAt(point)
    ended =
      point.kind === 'end' || (point.kind === 'return' && translation.activations.length === 0)
  }
  return { runs, compared: comparison.compared, ended, finding }
}

const NO_CODE: Finding = {
  mistake: 'no-code',
  function: undefined,
  message: 'The assembly has no instructions. Does the translator close or flush its output?',
  address: undefined,
  isCause: true,
}

/** For a symptom that could not be followed back. */
function unsure(finding: Finding): Finding {
  if (/^label-|^statics-shared/.test(finding.mistake)) return { ...finding, isCause: true }
  const message = `${finding.message} Which command causes this is not certain: the line is where it shows.`
  return { ...finding, message }
}

/** Mistakes that would show in another program. */
function caveats({ assembly, reference, translation }: Runs): string {
  const [repeated] = assembly.repeated
  const found = repeated ? [repeatedLabel(...repeated)] : []
  const temp = translation.writers
    .subarray(TEMP, TEMP + TEMP_COUNT)
    .findIndex((writer, index) => writer >= 0 && !reference.writers.has(TEMP + index))
  if (temp >= 0) found.push(`it overwrites \`temp ${temp}\`: its own cells are R13, R14 and R15`)
  return found.length > 0 ? ` It did no harm here, but ${found.join(', and ')}.` : ''
}

function programFault({ vm }: ReferenceRun): Finding {
  const message = `The VM program itself faults, so the check cannot go on. ${vm.fault?.message}.`
  return {
    mistake: 'program-fault',
    function: vm.instruction.owner,
    message,
    address: undefined,
    isCause: true,
  }
}
