import {
  checkReadable,
  type Diagnostic,
  type Problem,
  type Range,
  Reporter,
  type SourceFile,
  stemOf,
} from '@nandpack/core'
import { MAX_CONNECTIONS, MAX_DEPTH, MAX_GATES } from '../limits.ts'
import { BUILT_INS, builtInDesign, hasShapeOf } from '../netlist/built-ins.ts'
import type { ChipSyntax, Name, PinDeclaration } from '../parse/syntax.ts'
import * as problems from '../problems.ts'
import { Connector, type UsedPart } from './connect.ts'
import { type Design, formatPins, type Pin } from './design.ts'
import { originalOf, parseOnce, renumbered } from './known-files.ts'
import { orderParts } from './order-parts.ts'
import { type Size, sizeOf } from './size.ts'

/** Where parts come from. */
export interface Library {
  /** The part's file, or undefined to take the built-in chip. */
  find(name: string, user: SourceFile): SourceFile | undefined
  /** For suggestions. */
  names: string[]
  /** That a course chip with no file is an error, and not the built-in one. */
  needsEveryFile?: boolean
}

/** Names of the web IDE's for the same chip. */
const canonical = (name: string): string => name.replace(/^XOr/, 'Xor')

/** Turns files into designs, each once, with those of its parts before it. */
export class Resolver {
  readonly designs: Design[] = []
  readonly syntaxes = new Map<string, ChipSyntax>()
  readonly #library: Library
  readonly #sizes: Size[] = []
  readonly #unreadable: Diagnostic[] = []
  readonly #reporters: Reporter[] = []
  /** By file, or by a built-in chip's name. Undefined for a file whose pins cannot be read. */
  readonly #indexes = new Map<string, number | undefined>()
  /** The files that are being resolved, outermost first. */
  readonly #open: string[] = []
  #isTooLarge = false

  constructor(library: Library) {
    this.#library = library
  }

  get diagnostics(): Diagnostic[] {
    return [...this.#unreadable, ...this.#reporters.flatMap(({ diagnostics }) => diagnostics)]
  }

  /** The index of the file's design. */
  resolve(source: SourceFile): number | undefined {
    if (this.#indexes.has(source.name)) return this.#indexes.get(source.name)
    const unreadable = checkReadable(source)
    if (unreadable) this.#unreadable.push(unreadable)
    this.#open.push(source.name)
    const index = unreadable ? undefined : this.#read(source)
    this.#open.pop()
    this.#indexes.set(source.name, index)
    return index
  }

  #read(source: SourceFile): number | undefined {
    const reporter = new Reporter(source)
    this.#reporters.push(reporter)
    const file = parseOnce(source, reporter)
    const { syntax } = file
    this.syntaxes.set(source.name, syntax)
    const { name, builtIn, partsKeyword } = syntax
    if (!name || !(builtIn ?? partsKeyword)) return undefined
    const isWhole = !reporter.hasErrors
    const stem = stemOf(source.name)
    if (name.text.toLowerCase() !== stem.toLowerCase()) {
      reporter.report(problems.nameMismatch(name.text, stem), name)
    }
    const design: Design = {
      name: name.text,
      inputs: syntax.inputs.map(pinOf),
      outputs: syntax.outputs.map(pinOf),
      wires: [],
      parts: [],
      clockedInputs: [],
      clockedOutputs: [],
      file: source.name,
    }
    if (builtIn) return this.#declaredBuiltIn(design, builtIn, reporter)

    const indexes = new Map<string, number>()
    for (const { name } of syntax.parts) {
      const index = indexes.get(name.text) ?? this.#part(name, source, reporter)
      if (index !== undefined) indexes.set(name.text, index)
    }
    const hasAllParts = syntax.parts.every(({ name }) => indexes.has(name.text))
    const isPlain = hasAllParts && indexes.size > 0 && reporter.diagnostics.length === 0
    const originals = new Map(
      Array.from(indexes, ([part, index]) => [part, originalOf(this.designs[index])]),
    )
    const known = isPlain ? file.connectedTo(originals) : undefined
    if (known) {
      this.#reporters[this.#reporters.indexOf(reporter)] = known.reporter
      return this.#add(renumbered(known.design, indexes))
    }

    if (isWhole) warnOfChangedPins(design, name, reporter)
    const connector = new Connector(reporter)
    for (const pin of syntax.inputs) connector.declare('input', pinOf(pin), pin.name)
    for (const pin of syntax.outputs) connector.declare('output', pinOf(pin), pin.name)
    const parts = syntax.parts.flatMap((part): UsedPart | [] => {
      const index = indexes.get(part.name.text)
      if (index === undefined) return []
      const used = { name: part.name.text, design: index, line: part.line, inputs: [], outputs: [] }
      return { syntax: part, part: used, design: this.designs[index] }
    })
    connector.connect(parts, isWhole && hasAllParts)
    design.wires = connector.wires
    orderParts(design, parts, reporter)
    if (isWhole && syntax.parts.length === 0 && this.#open.length === 1) {
      reporter.report(problems.stub(name.text, source.name, false), partsKeyword as Name)
    }
    const index = this.#add(design)
    this.#checkSize(this.#sizes[index], name, reporter)
    if (isPlain && !reporter.hasErrors && !this.#isTooLarge)
      file.remember({ design, reporter, parts: originals })
    return index
  }

  #part(name: Name, user: SourceFile, reporter: Reporter): number | undefined {
    const fail = (problem: Problem | (() => Problem)): undefined =>
      void reporter.report(problem, name)
    const found = this.#library.find(canonical(name.text), user)
    const known = (): string[] => [...this.#library.names, ...BUILT_INS.keys()]
    if (!found) {
      const index = this.#builtIn(canonical(name.text))
      return index ?? fail(() => problems.unknownChip(name.text, known()))
    }
    const open = this.#open.indexOf(found.name)
    if (open >= 0) return fail(problems.containsItself(this.#open.slice(open).map(stemOf)))
    if (this.#open.length > MAX_DEPTH) return fail(problems.tooDeep())
    const isFirstUse = !this.#indexes.has(found.name)
    const index = this.resolve(found)
    if (index === undefined) return undefined
    const design = this.designs[index]
    // A file is found in any letter case, but the chip's own name must be spelt as it is declared.
    if (design.name !== name.text && stemOf(found.name) !== name.text) {
      const isOtherCase = design.name.toLowerCase() === name.text.toLowerCase()
      const isAlias = canonical(name.text) === design.name
      if (isOtherCase && !isAlias) return fail(problems.unknownChip(name.text, [design.name]))
    }
    if (isFirstUse && !design.builtIn && this.syntaxes.get(found.name)?.parts.length === 0) {
      const hasStandIn = BUILT_INS.has(design.name) && !this.#library.needsEveryFile
      fail(problems.stub(design.name, found.name, hasStandIn))
    }
    return index
  }

  #builtIn(name: string): number | undefined {
    if (!BUILT_INS.has(name)) return undefined
    if (!this.#indexes.has(name)) this.#indexes.set(name, this.#add(builtInDesign(name)))
    return this.#indexes.get(name)
  }

  /** The course's own files give one Java class for chips of several widths, so the name leads. */
  #declaredBuiltIn(design: Design, declared: Name, reporter: Reporter): number | undefined {
    const { name, inputs, outputs } = design
    const match = [name, declared.text]
      .map(canonical)
      .find((builtIn) => hasShapeOf(design, builtIn))
    if (!match) return void reporter.report(problems.unknownBuiltIn(name), declared)
    // Under another name, it could stand in for the chip under test.
    const isUnderTest = this.#open.length === 1 || stemOf(this.#open[0]) === match
    if (isUnderTest) reporter.report(problems.onlyBuiltIn(name), declared)
    const builtIn = builtInDesign(match)
    // The editions list the pins of `PC` in different orders.
    const hasItsNames = inputs.every((pin) => builtIn.inputs.some((own) => own.name === pin.name))
    return this.#add({ ...builtIn, name, inputs: hasItsNames ? builtIn.inputs : inputs, outputs })
  }

  #add(design: Design): number {
    this.#sizes.push(sizeOf(design, this.#sizes))
    return this.designs.push(design) - 1
  }

  #checkSize({ gates, connections, depth }: Size, name: Name, reporter: Reporter): void {
    const isTooLarge = gates > MAX_GATES || connections > MAX_CONNECTIONS
    if (this.#isTooLarge || !(isTooLarge || depth > MAX_DEPTH)) return
    this.#isTooLarge = true
    // A part with a mistake has no true size: a memory that lost its flip-flops looks like logic.
    if (this.#reporters.some(({ hasErrors }) => hasErrors)) return
    reporter.report(isTooLarge ? problems.tooLarge(name.text) : problems.tooDeep(), name)
  }
}

const pinOf = ({ name, width }: PinDeclaration): Pin => ({ name: name.text, width })

/** Pins may be added, as a carry out often is, but not renamed or resized. */
function warnOfChangedPins(design: Design, at: Range, reporter: Reporter): void {
  const course = BUILT_INS.get(design.name)
  if (!course) return
  const keeps = (theirs: Pin[], own: Pin[]): boolean =>
    theirs.every((pin) => own.some((other) => formatPins([other]) === formatPins([pin])))
  if (keeps(course.inputs, design.inputs) && keeps(course.outputs, design.outputs)) return
  reporter.report(problems.changedPins(design.name, course.inputs, course.outputs), at)
}
