import { type CheckResult, checkTranslation } from '@nandpack/check'
import { formatAsm, formatHack, formatListing } from '@nandpack/compiler'
import { type Diagnostic, isError, type Mode, type Program } from '@nandpack/core'
import { formatHtml } from '@nandpack/game'
import { createMachine, type KeyboardOptions } from '@nandpack/harness'
import {
  chipResult,
  chipsOf,
  readersOf,
  runScripts,
  type ScriptOptions,
  type ScriptResult,
} from '@nandpack/scripts'
import { type BuildRequest, build, orDiagnostics } from './build.ts'
import { type Listing, listingOf } from './listing.ts'
import { MEASURED_CYCLES, setUp } from './set-up.ts'

const RENDERERS = { asm: formatAsm, hack: formatHack, lst: formatListing, html: formatHtml }

export interface ModeFigures {
  words: number
  fits: boolean
  cycles?: number
}

/** The slow questions about a program, each answered on a machine of its own. */
export class Analyst {
  #request!: BuildRequest
  readonly #programs = new Map<Mode, Program>()

  /** The next four methods are about this program. */
  open(request: BuildRequest): void {
    this.#request = request
    this.#programs.clear()
  }

  /** `lastGood` stands in for a program that does not compile. */
  listing(lastGood?: Program): Listing {
    return listingOf(lastGood ?? build(this.#request))
  }

  runScripts(only?: ScriptOptions): ScriptResult[] {
    const { name, files, elsewhere, options, osFiles, checkMemory } = this.#request
    const folder = { name, files, options, osFiles, compile: () => build(this.#request) }
    const settings = { ...only, checkMemory, ...readersOf({ ...files, ...elsewhere }) }
    const results = runScripts(folder, settings)
    return results.concat(
      chipsOf(files).flatMap((chip) => chipResult(folder, chip, {}, results) ?? []),
    )
  }

  sizeIn(optimize: Mode): ModeFigures | undefined {
    const request = this.#request
    const isOwnMode = optimize === request.program?.options.optimize
    const options = { ...request.options, optimize }
    const program = orDiagnostics(() =>
      build(isOwnMode ? request : { ...request, options, program: undefined }),
    )
    if ('diagnostics' in program) return undefined
    this.#programs.set(optimize, program)
    return { words: program.rom.length, fits: program.fits }
  }

  /** The cycles to a halt, with no key pressed. It follows `sizeIn`. */
  cyclesIn(optimize: Mode): number | undefined {
    const program = this.#programs.get(optimize)
    if (!program) return undefined
    const machine = createMachine(program)
    setUp(machine)
    const { reason, cycles } = machine.run({ cycles: MEASURED_CYCLES })
    return reason === 'halt' ? cycles : undefined
  }

  render(
    request: BuildRequest,
    format: keyof typeof RENDERERS,
    keyboard: KeyboardOptions,
  ): { text: string } | { refusal: string } {
    const result = orDiagnostics(() => ({ text: RENDERERS[format](build(request), keyboard) }))
    if ('text' in result) return result
    const { file, message, remedy = '' } = result.diagnostics.find(isError) as Diagnostic
    return { refusal: `There is no .${format} to download. ${file}: ${message}. ${remedy}` }
  }

  check(
    request: BuildRequest,
    asmName: string,
    asmText: string,
  ): CheckResult | { diagnostics: Diagnostic[] } {
    const { files, options, osFiles } = request
    return orDiagnostics(() => checkTranslation(files, asmText, { ...options, osFiles, asmName }))
  }
}
