import { compile, compileLibrary } from '@nandpack/compiler'
import {
  CompileError,
  classOfFile,
  type Diagnostic,
  ENTRY,
  isError,
  MAIN,
  type Options,
  type Program,
  quote,
  stemOf,
} from '@nandpack/core'
import { type Fault, failed, passed, type Verdict } from '../tool/judge.ts'
import { Random } from '../tool/random.ts'
import { Bench } from './bench.ts'
import { Breach } from './contract.ts'
import { CONTRACTS, isOsClass } from './contracts/index.ts'
import { GUARDED_MEMORY } from './guarded-heap.ts'
import { OWN_MATH, type OwnClass, type OwnClasses } from './own-classes.ts'

const EMPTY_MAIN = { 'Main.vm': `function ${MAIN} 0\npush constant 0\nreturn\n` }
const SEED = 12

/** Judges the functions of one class. */
export class ClassJudge {
  /** What keeps every function from being tried: the class does not compile, or its `init` fails. */
  readonly obstacle: Fault | undefined
  readonly #name: string
  readonly #classes: OwnClasses
  readonly #failures = new Set<string>()
  #program!: Program
  #bench!: Bench

  constructor(name: string, classes: OwnClasses, { strict }: Options) {
    this.#name = name
    this.#classes = classes
    try {
      const ownsMemory = classes.companionsOf(name).includes('Memory')
      const files = { ...EMPTY_MAIN, ...(!ownsMemory && GUARDED_MEMORY), ...classes.filesFor(name) }
      const program = compileLibrary(compile(files, { strict, bootstrap: 'call' }), ENTRY)
      // `Sys.error` is a fault in any other class, but here it has to run.
      const traps = program.traps.filter(({ kind }) => name !== 'Sys' || kind !== 'sys-error')
      this.#program = { ...program, traps }
      this.#bench = new Bench(this.#program, {
        file: classes.fileOf(name),
        ownsMemory,
        neededInits: name === 'Sys' ? classes.neededInits() : [],
      })
      this.#bench.start()
    } catch (thrown) {
      if (thrown instanceof Breach) this.obstacle = this.#faultOf(thrown, `${name}.init`)
      else if (thrown instanceof CompileError) {
        const first = thrown.diagnostics.find(isError) as Diagnostic
        this.obstacle = this.#faultAt('os-does-not-compile', first)
      } else throw thrown
    }
  }

  verdictOn(member: string): Verdict {
    const name = `${this.#name}.${member}`
    const outcome = this.#try(member, true)
    const fault =
      outcome instanceof Breach ? this.#explained(outcome, member) : this.#earlyCall(name)
    if (fault) {
      this.#failures.add(name)
      return failed(name, fault, this.#name)
    }
    return { ...passed(name, "It keeps the book's contract", this.#name), note: outcome as string }
  }

  #try(member: string, isLittered: boolean): Breach | string | undefined {
    this.#bench.isLittered = isLittered
    this.#bench.called.clear()
    this.#bench.restart()
    try {
      return CONTRACTS[this.#name][member](this.#bench, new Random(SEED)) ?? undefined
    } catch (thrown) {
      if (thrown instanceof Breach) return thrown
      throw thrown
    }
  }

  /** Says where the cause may lie outside the function. */
  #explained(breach: Breach, member: string): Fault {
    const name = `${this.#name}.${member}`
    const { functions, called } = this.#bench
    const used = new Set([name, ...called])
    for (const one of used) for (const callee of functions.get(one)?.callees ?? []) used.add(callee)
    const culprit = [...this.#failures].find((other) => other !== name && used.has(other))
    const [companion] = this.#classes
      .companionsOf(this.#name)
      .filter((other) => other !== this.#name && other !== 'Math' && isOsClass(other))
    const mayNeedZeros = this.#bench.heap && !['os-hung', 'os-slow'].includes(breach.mistake)
    let remark = ''
    if (culprit)
      remark = `The cause may be in ${quote(culprit)}, which this uses and which is wrong too`
    else if (mayNeedZeros && !(this.#try(member, false) instanceof Breach)) {
      remark =
        'It works only in a new block that holds zeros, which `Memory.alloc` does not promise'
    } else if (companion) {
      remark = `It calls functions that only your ${quote(companion)} has, so it ran with that class, and the cause may be there`
    }
    const fault = this.#faultOf(breach, name)
    return remark ? { ...fault, message: `${fault.message}. ${remark}` } : fault
  }

  /** Whether the order of the `init` calls matters depends on the user's other classes. */
  #earlyCall(name: string): Fault | undefined {
    if (name !== ENTRY) return undefined
    try {
      const { warnings } = compile({ ...EMPTY_MAIN, ...this.#classes.soundFiles() })
      const early = warnings.find(({ code }) => code === 'called-before-init')
      return early && this.#faultAt('os-start-up', early)
    } catch (thrown) {
      // Those classes get verdicts of their own.
      if (thrown instanceof CompileError) return undefined
      throw thrown
    }
  }

  #faultOf({ mistake, message, line }: Breach, name: string): Fault {
    const file = this.#classes.fileOf(this.#name)
    const info = classOfFile(this.#program, file)
    const subroutine = info?.subroutines.find((one) => one.name === name)
    const start = subroutine && info?.lines[subroutine.start]
    return this.#faultAt(mistake, { file, message, line: line ?? start })
  }

  #faultAt(mistake: string, at: { file: string; message: string; line?: number; remedy?: string }) {
    const own = this.#classes.get(stemOf(at.file).replace(OWN_MATH, 'Math'))
    const { file, text } = own ?? (this.#classes.get(this.#name) as OwnClass)
    const line = own && at.line
    const message = at.remedy ? `${at.message}. ${at.remedy}` : at.message
    return { mistake, message, file, line, excerpts: line ? [{ title: file, text, line }] : [] }
  }
}
