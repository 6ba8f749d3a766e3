import { CompileError, KBD, type Problem, ROM_SIZE } from '@nandpack/core'
import {
  BUILT_INS,
  type ChipVariable,
  coursePin,
  isStub,
  RunningChip,
  topOf,
  warningsOf,
} from '@nandpack/hdl'
import type { Folder } from '../folder.ts'
import { chipNamedBy, GIVEN_CHIP } from '../implied.ts'
import { notForChips, nothingLoaded } from '../problems.ts'
import { ScriptError } from '../script-error.ts'
import type { ChipAction, Column, Condition } from '../syntax.ts'
import type { Hardware, ScriptVariable, Target } from '../target.ts'
import type { Verdict } from '../types.ts'
import { parseNumber } from '../values.ts'
import { explainRow, stubVerdict, suspectParts } from './explain.ts'
import { openChip } from './open-chip.ts'
import * as problems from './problems.ts'
import { Recorder } from './recorder.ts'

/** Enough for a key to pass through any registers on its way. */
const PASSES_FOR_A_KEY = 100
const KEYBOARD = 'Keyboard[]'

export class ChipTarget implements Target, Hardware {
  readonly unit = 'cycles'
  readonly fault = undefined
  readonly hardware: Hardware = this
  readonly #folder: Folder
  #file: string | undefined
  #loaded: { running: RunningChip; recorder: Recorder } | undefined

  constructor(folder: Folder) {
    this.#folder = folder
  }

  get loaded(): boolean {
    return this.#loaded !== undefined
  }

  get variableNames(): string[] {
    return ['time', ...this.#running.variableNames]
  }

  load(name: string = chipNamedBy(this.#folder.script, this.#folder.files)): void {
    this.#loaded = undefined
    this.#file = this.#folder.nameOf(name)
    const chip = openChip(this.#folder, name)
    if (chip instanceof CompileError) throw chip
    const running = new RunningChip(chip)
    this.#loaded = { running, recorder: new Recorder(running) }
  }

  resetRam(): void {
    throw new ScriptError(notForChips())
  }

  variable(name: string): ScriptVariable | undefined {
    // The Java simulator pads the time with a space, which shows where a column cuts it short.
    if (name === 'time') return { get: () => this.#running.time.replace(/\d$/, '$& ') }
    if (parseNumber(name) !== undefined) return undefined
    let running = this.#running
    let found = this.#find(name)
    const { width } = found
    if (name.endsWith(']')) this.#loaded?.recorder.follow(name, 'state')
    // A later `load` replaces the chip.
    const current = (): ChipVariable => {
      if (running !== this.#running) [running, found] = [this.#running, this.#find(name)]
      return found
    }
    const get = (): number => current().get()
    if (!found.set) return { width, get }
    const set = (value: number): void => {
      if (width < 16 && value >= 2 ** width) throw new ScriptError(this.#misfit(name, width, value))
      current().set?.(value)
      this.#recorder.isStale = true
    }
    return { width, get, set }
  }

  step(count: number, line: number): void {
    this.#expectTurnOf('tick')
    this.#running.run(count)
    this.#recorder.record(line)
  }

  finish(): number {
    return 0
  }

  act(action: ChipAction, line: number): void {
    if (action !== 'eval') this.#expectTurnOf(action)
    this.#running[action]()
    this.#recorder.record(line)
  }

  fill(part: string, file: string): void {
    this.#find(`${part}[0]`)
    const rom = this.#folder.rom(file)
    if (rom.length > ROM_SIZE) throw new ScriptError(problems.romTooSmall(file, rom.length))
    this.#running.load(part, rom)
    this.#recorder.isStale = true
  }

  noteRow(row: number, line: number): void {
    this.#recorder.noteRow(row, line)
  }

  /** A script that gives the keyboard's address and waits for an output to change waits for a key. */
  loop({ left, operator, right }: Condition, run: (onPass: () => void) => boolean): boolean {
    const running = this.#running
    const key = parseNumber(right)
    const isOutput = running.chip.outputs.some(({ name }) => name === left)
    const waits = operator === '<>' && isOutput && running.variable('address')?.get() === KBD
    if (!waits || key === undefined) return run(() => {})
    const keyboard = running.variable(KEYBOARD)
    let passes = 0
    keyboard?.set?.(key)
    const goesOn = run(() => {
      if (++passes < PASSES_FOR_A_KEY) return
      throw new ScriptError(problems.keyNotSeen(key, left, running.get(left), !!keyboard))
    })
    keyboard?.set?.(0)
    return goesOn
  }

  explain(verdict: Verdict, columns: Column[]): Verdict {
    if (!this.#loaded && this.#file === GIVEN_CHIP) {
      return { status: 'skipped', message: 'It tests the one gate that the course gives' }
    }
    if (!this.#loaded) return { ...verdict, chip: this.#file }
    const { running, recorder } = this.#loaded
    const { chip } = running
    const about = { chip: this.#file, waveform: recorder.waveform }
    if (isStub(topOf(chip))) return { ...stubVerdict(chip), ...about }
    const { mismatch, diagnostics = [] } = verdict
    const notes = mismatch?.cells.length
      ? [...explainRow(running, mismatch, columns), ...suspectParts(chip, this.#folder)]
      : []
    return { ...verdict, ...about, notes, diagnostics: [...diagnostics, ...warningsOf(chip)] }
  }

  get #running(): RunningChip {
    if (this.#loaded) return this.#loaded.running
    throw new ScriptError(nothingLoaded())
  }

  get #recorder(): Recorder {
    if (this.#loaded) return this.#loaded.recorder
    throw new ScriptError(nothingLoaded())
  }

  #expectTurnOf(action: ChipAction): void {
    const next = this.#running.isAfterTick ? 'tock' : 'tick'
    if (action !== next) throw new ScriptError(problems.outOfTurn(next))
  }

  /** As in the Java simulator, only a built-in part shows its state. */
  #find(name: string): ChipVariable {
    const running = this.#running
    const { chip } = running
    const part = name.includes('[') ? name.slice(0, name.indexOf('[')) : undefined
    const own = part && chip.designs.find((design) => design.name === part && design.file)
    if (own && own !== topOf(chip))
      throw new ScriptError(problems.hiddenPart(own.name, own.file as string))
    const variable = running.variable(name)
    if (variable) return variable
    if (part && BUILT_INS.get(part)?.clocked && !running.variable(`${part}[]`)) {
      throw new ScriptError(problems.missingPart(chip, part))
    }
    throw new ScriptError(
      coursePin(chip.name, name)
        ? problems.changedPins(chip, name)
        : problems.unknownPin(chip, name, this.variableNames),
    )
  }

  #misfit(name: string, width: number, value: number): Problem {
    return (coursePin(this.#running.chip.name, name)?.width ?? width) === width
      ? problems.tooWide(name, width, value)
      : problems.changedPins(this.#running.chip, name)
  }
}
