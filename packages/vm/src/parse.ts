import {
  MAX_LITERAL,
  type Problem,
  type Range,
  Reporter,
  rangeOf,
  type SourceFile,
  TEMP_COUNT,
  withoutBlockComments,
} from '@nandpack/core'
import { checkLabels } from './check-labels.ts'
import {
  type Command,
  MAX_COMMANDS,
  MAX_OPERAND,
  SEGMENTS,
  type Segment,
  type VmModule,
} from './command.ts'
import { BINARY, UNARY } from './operators.ts'
import * as problems from './problems.ts'
import { type Line, scanLine } from './scan.ts'
import { refuseLayout } from './strict.ts'

type Op = Command['op']

/** Each command as it is written, which also gives its number of words. */
const USAGES = [
  ...Object.keys({ ...UNARY, ...BINARY }),
  'return',
  'push SEGMENT INDEX',
  'pop SEGMENT INDEX',
  'label NAME',
  'goto LABEL',
  'if-goto LABEL',
  'function NAME LOCALS',
  'call NAME ARGUMENTS',
].map((usage) => usage.split(' '))

const USAGE_BY_OP = new Map(USAGES.map((usage) => [usage[0], usage]))
const SEGMENT_BY_NAME = new Map<string, Segment>(SEGMENTS.map((segment) => [segment, segment]))
const HIGHEST_INDEX: Partial<Record<Segment, number>> = { temp: TEMP_COUNT - 1, pointer: 1 }

export function parseVm(source: SourceFile): VmModule {
  const reporter = new Reporter(source)
  const parser = new CommandParser(reporter)
  const commands: Command[] = []
  const text = withoutBlockComments(source.text, reporter)
  // Most lines of VM code stand many times, and are parsed once.
  const known = new Map<string, Command>()
  for (let start = 0, end = 0, line = 1; start < text.length; start = end + 1, line++) {
    end = text.indexOf('\n', start)
    if (end < 0) end = text.length
    if (end === start) continue
    const content = text.slice(start, end)
    let command = known.get(content)
    if (!command) {
      const scanned = scanLine(content, line)
      command = parser.parse(scanned)
      if (!command) continue
      refuseLayout(command, content, scanned, reporter)
      if (!reporter.hasErrors) known.set(content, command)
    }
    if (commands.push(onLine(command, line)) <= MAX_COMMANDS) continue
    reporter.report(problems.tooManyCommands(), { line, column: command.column })
    return { source, commands, diagnostics: reporter.diagnostics }
  }
  const unused = checkLabels(commands, reporter)
  return {
    source,
    commands: unused.size > 0 ? commands.filter((command) => !unused.has(command)) : commands,
    diagnostics: reporter.diagnostics,
    refusals: reporter.refusals,
  }
}

function onLine(command: Command, line: number): Command {
  const copy = { ...command }
  copy.line = line
  return copy
}

class CommandParser {
  readonly #reporter: Reporter
  #line: Line = { line: 0, words: [], columns: [] }
  /** A habit gets one warning in a file, not one on every line. */
  readonly #warned = new Set<string>()

  constructor(reporter: Reporter) {
    this.#reporter = reporter
  }

  parse(current: Line): Command | undefined {
    this.#line = current
    const { words, line } = current
    if (words.length === 0) return undefined
    const column = current.columns[0]
    const usage = this.#keyword(0, USAGE_BY_OP)
    if (!usage) return this.#fail(() => problems.unknownCommand(words[0], USAGE_BY_OP.keys()), 0)
    if (words.length < usage.length) {
      return this.#fail(problems.missingOperand(usage.join(' ')), words.length - 1)
    }
    if (usage.length === 1 && words.length === 2 && /^\d+$/.test(words[1])) {
      // As in the course's VM emulator, where a compiler that writes `return 0` passes.
      this.#reporter.report(problems.ignoredOperand(words[1], usage[0]), this.#rangeOf(1))
    } else if (words.length > usage.length) {
      this.#fail(problems.spareOperand(words[usage.length], usage.join(' ')), usage.length)
    }
    const op = usage[0] as Op
    switch (op) {
      case 'push':
      case 'pop': {
        const segment = this.#keyword(1, SEGMENT_BY_NAME)
        if (!segment) return this.#fail(() => problems.unknownSegment(words[1]), 1)
        if (segment === 'constant' && op === 'pop') return this.#fail(problems.popConstant(), 1)
        return { op, segment, index: this.#index(segment), line, column }
      }
      case 'label':
      case 'goto':
      case 'if-goto':
        return { op, label: words[1], line, column }
      case 'function':
      case 'call':
        return { op, name: words[1], count: this.#number('count', 0, MAX_OPERAND), line, column }
      default:
        return { op, line, column }
    }
  }

  #keyword<Meaning>(word: number, meanings: Map<string, Meaning>): Meaning | undefined {
    const text = this.#line.words[word]
    const exact = meanings.get(text)
    if (exact) return exact
    const meaning = meanings.get(text.toLowerCase())
    if (meaning) this.#warnOnce(problems.upperCase(text), word)
    return meaning
  }

  #index(segment: Segment): number {
    if (segment !== 'constant') {
      return this.#number(segment, 0, HIGHEST_INDEX[segment] ?? MAX_OPERAND)
    }
    const value = this.#number(segment, ~MAX_LITERAL, MAX_LITERAL)
    if (value < 0) this.#warnOnce(problems.negativeConstant(value), 2)
    return value
  }

  #number(of: Segment | 'count', least: number, most: number): number {
    const text = this.#line.words[2]
    const value = Number(text)
    if (!/^[+-]?\d+$/.test(text)) {
      this.#fail(problems.notANumber(text), 2)
    } else if (value < least || value > most) {
      const what = of === 'count' || of === 'constant' ? `A ${of}` : `An index of \`${of}\``
      this.#fail(problems.outOfRange(what, text, least, most), 2)
    } else {
      return value | 0
    }
    return 0
  }

  #warnOnce(problem: Problem, word: number): void {
    if (!this.#warned.has(problem.code)) this.#reporter.refuse(problem, this.#rangeOf(word))
    this.#warned.add(problem.code)
  }

  #fail(problem: Problem | (() => Problem), word: number): undefined {
    this.#reporter.report(problem, this.#rangeOf(word))
  }

  #rangeOf(word: number): Range {
    const { line, words, columns } = this.#line
    return rangeOf({ line, column: columns[word] }, words[word].length)
  }
}
