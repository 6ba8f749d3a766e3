import { type CompileOptions, loadModules } from '@nandpack/compiler'
import { counted, ENTRY, isOsFile, originAt, TEMP, TEMP_COUNT } from '@nandpack/core'
import { VmAction } from '@nandpack/emulator'
import type { VmModule } from '@nandpack/vm'
import { type Assembly, readAssembly } from './assembly.ts'
import { AssemblyRun } from './assembly-run.ts'
import { setsSp } from './bootstrap.ts'
import { repeatedLabel } from './causes.ts'
import { Comparison } from './comparison.ts'
import type { Finding, Mistake } from './finding.ts'
import { findFunctions } from './function-labels.ts'
import { ReferenceRun } from './reference-run.ts'
import type { Runs } from './runs.ts'
import { cellsFromScript, startingRam } from './set-up.ts'
import { findSharedLabel } from './shared-labels.ts'
import { Statics } from './statics.ts'

export interface CheckOptions extends CompileOptions {
  /** The assembly file's name, for diagnostics. */
  asmName?: string
  /** How many VM steps to compare of a program that goes on. Default 1,000,000. */
  steps?: number
}

export interface CheckResult {
  passed: boolean
  message: string
  mistake: Mistake | null
  /** The VM function in which it goes wrong. */
  function: string | null
  /** The instruction most to blame: its ROM address, and its line in the assembly. */
  address: number | null
  line: number | null
  /** The entries, returns and end at which the two agreed. */
  compared: number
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
  { asmName = 'translation.asm', steps = DEFAULT_STEPS, ...options }: CheckOptions = {},
): CheckResult {
  const sources = loadModules(files, { ...options, prefer: options.prefer ?? 'vm' })
  const assembly = readAssembly(asmText, asmName)
  const modules = translatedModules(sources, assembly)
  const reference = new ReferenceRun(modules)
  const { vm } = reference

  const inFunction = vm.instruction.action === VmAction.function
  const boots = vm.code.functions.has(ENTRY) && setsSp(assembly.program)
  const beginning = boots ? 'bootstrap' : inFunction ? 'function' : 'commands'
  vm.ram.set(startingRam(beginning, cellsFromScript(files)))
  const translation = new AssemblyRun(assembly, vm.ram)
  const statics = new Statics(modules, reference.statics, assembly.variables)
  const runs = { reference, translation, assembly, statics }
  const comparison = new Comparison(
    runs,
    findFunctions(functionNames(modules), assembly.labels),
    options.bootstrap === 'jump' || options.bootstrap === 'none',
  )

  let compared = 0
  let finding = findSharedLabel(vm.code, assembly)
  let ended = false
  while (!finding && !ended && translation.cpu.cycles < steps * CYCLES_PER_STEP) {
    const point = reference.next(steps)
    if (!point) break
    finding = comparison.compareAt(point)
    if (!finding) compared++
    ended =
      point.kind === 'end' || (point.kind === 'return' && translation.activations.length === 0)
  }

  const agreed = `The assembly agrees with the VM program at ${counted(compared, 'point')}`
  if (!finding && vm.fault && vm.fault.kind !== 'sys-error') finding = programFault(reference)
  if (finding) return failure(finding, assembly, compared)
  const reach = vm.fault
    ? 'up to its call of `Sys.error`'
    : `in its first ${counted(vm.steps, 'step')}`
  const message = `${agreed}: every function entry and return ${ended ? 'and the end' : reach}.${caveats(runs)}`
  return {
    passed: true,
    message,
    mistake: null,
    function: null,
    address: null,
    line: null,
    compared,
  }
}

/** Mistakes that would show in another program. */
function caveats({ assembly, reference, translation }: Runs): string {
  const [repeated] = assembly.repeated
  const found = repeated ? [repeatedLabel(...repeated)] : []
  const temp = translation.writers
    .subarray(TEMP, TEMP + TEMP_COUNT)
    .findIndex((writer, index) => writer >= 0 && !reference.writers[TEMP + index])
  if (temp >= 0) found.push(`it overwrites \`temp ${temp}\`: its own cells are R13, R14 and R15`)
  return found.length > 0 ? ` It did no harm here, but ${found.join(', and ')}.` : ''
}

function programFault({ vm }: ReferenceRun): Finding {
  const message = `The VM program itself faults, so the check cannot go on. ${vm.fault?.message}.`
  return { mistake: 'program-fault', function: vm.instruction.owner, message, address: undefined }
}

function failure(finding: Finding, { program }: Assembly, compared: number): CheckResult {
  const { mistake, message, address = null } = finding
  const line = address === null ? null : (originAt(program, address)?.line ?? null)
  return {
    passed: false,
    message,
    mistake,
    function: finding.function ?? null,
    address,
    line,
    compared,
  }
}
