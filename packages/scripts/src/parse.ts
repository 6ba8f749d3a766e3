import {
  checkReadable,
  diagnose,
  extensionOf,
  MAX_NESTING,
  nestedTooDeeply,
  type Position,
  type SourceFile,
} from '@nandpack/core'
import { isWord } from '@nandpack/harness'
import { parseColumn } from './columns.ts'
import * as problems from './problems.ts'
import { Scanner, type Token } from './scan.ts'
import { ScriptError } from './script-error.ts'
import { type Column, OPERATORS, type Script, type Statement } from './syntax.ts'
import { parseNumber } from './values.ts'

const COMMANDS = (
  'load output-file compare-to output-list output set ticktock vmstep repeat while ' +
  'echo clear-echo breakpoint clear-breakpoints resetRam'
).split(' ')
/** Unlike the others, these may also be the names of pins. */
const CHIP_COMMANDS = ['eval', 'tick', 'tock']

/** Never throws. It stops at the first error. */
export function parseScript(source: SourceFile): Script {
  const unreadable = checkReadable(source)
  if (unreadable) return { source, machine: 'cpu', statements: [], diagnostics: [unreadable] }
  const parser = new Parser(source.text)
  try {
    const statements = parser.script()
    return { source, machine: parser.machine, statements, diagnostics: [] }
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error
    const { machine } = parser
    const diagnostic = diagnose(error.problem, source, error.position ?? parser.token)
    return { source, machine, statements: [], diagnostics: [diagnostic] }
  }
}

class Parser {
  token: Token = { kind: 'end', text: '', line: 1, column: 1 }
  readonly #scanner: Scanner
  #loads?: Script['machine']
  #steps?: Script['machine']
  #hasColumns = false

  constructor(text: string) {
    this.#scanner = new Scanner(text)
  }

  get machine(): Script['machine'] {
    return this.#loads === 'hardware' ? 'hardware' : (this.#steps ?? this.#loads ?? 'cpu')
  }

  script(): Statement[] {
    this.#advance()
    const statements = this.#statements(0)
    if (this.token.kind !== 'end') this.#fail('a command')
    return statements
  }

  #statements(depth: number): Statement[] {
    const statements: Statement[] = []
    while (this.token.kind !== 'end' && !this.#at('}')) {
      const { line, column } = this.token
      if (this.#accept('!')) statements.push({ op: 'stop', line, column })
      else if (!this.#accept(',') && !this.#accept(';')) {
        const statement = this.#statement({ line, column }, depth)
        if (statement) statements.push(statement)
      }
    }
    return statements
  }

  #statement(at: Position, depth: number): Statement | undefined {
    const name = this.#word('a command')
    if (name === 'repeat') return this.#repeat(at, depth)
    if (name === 'while') return this.#while(at, depth)
    const statement = this.#command(name, at)
    if (this.token.kind === 'word' || this.#at('{')) this.#fail('`,` or `;`')
    return statement
  }

  #command(name: string, at: Position): Statement | undefined {
    switch (name) {
      case 'load':
        return { op: name, file: this.#fileToLoad(), ...at }
      case 'output-file':
      case 'compare-to':
        return { op: name, file: this.#word("a file's name"), ...at }
      case 'output-list':
        return { op: name, columns: this.#columns(), ...at }
      case 'output':
        if (!this.#hasColumns) throw new ScriptError(problems.noColumns(), at)
        return { op: name, ...at }
      case 'resetRam':
        return { op: name, ...at }
      case 'set':
        return { op: name, variable: this.#word('a variable'), value: this.#value(), ...at }
      case 'echo':
        return { op: name, text: this.#word('text in double quotes'), ...at }
      case 'ticktock':
      case 'vmstep': {
        const machine = name === 'vmstep' ? 'vm' : 'cpu'
        this.#drive(machine, at)
        return { op: 'step', count: 1, ...at }
      }
      case 'eval':
      case 'tick':
      case 'tock':
        this.#drive('hardware', at)
        return { op: name, ...at }
      // These three only act on the window of the course's tools.
      case 'breakpoint':
        this.#word('a variable')
        this.#word('a value')
        return undefined
      case 'clear-breakpoints':
      case 'clear-echo':
        return undefined
    }
    if (name === 'ROM32K') {
      this.#drive('hardware', at)
      if (this.token.text !== 'load') this.#fail('`load`')
      this.#advance()
      return { op: 'fill', part: name, file: this.#word("a file's name"), ...at }
    }
    const known = this.machine === 'hardware' ? [...CHIP_COMMANDS, ...COMMANDS] : COMMANDS
    throw new ScriptError(problems.unknownCommand(name, known), at)
  }

  /** Notes a command that only `machine` has. */
  #drive(machine: Script['machine'], at: Position): void {
    const isChip = machine === 'hardware'
    const other = this.#steps ?? this.#loads
    if (other && isChip !== (other === 'hardware')) {
      throw new ScriptError(isChip ? problems.onlyForChips() : problems.notForChips(), at)
    }
    this.#steps ??= machine
    if (this.#steps !== machine) throw new ScriptError(problems.mixedMachines(), at)
  }

  #fileToLoad(): string | undefined {
    const file = this.token.kind === 'word' ? this.#advance().text : undefined
    const extension = extensionOf(file ?? '')
    if (extension === '.hdl') this.#loads = 'hardware'
    else this.#loads ??= extension === '.asm' || extension === '.hack' ? 'cpu' : 'vm'
    return file
  }

  #columns(): Column[] {
    const columns: Column[] = []
    do {
      // Left alone, a forgotten `;` would make columns of the next command.
      if (COMMANDS.includes(this.token.text)) this.#fail('a column or `;`')
      const at = this.token
      const column = parseColumn(this.#word('a column'))
      if (!column) throw new ScriptError(problems.badColumn(at.text), at)
      columns.push(column)
    } while (this.token.kind === 'word')
    this.#hasColumns = true
    return columns
  }

  #value(): number {
    const at = this.token
    const value = parseNumber(this.#word('a value'))
    if (value !== undefined && isWord(value)) return value
    throw new ScriptError(problems.badValue(at.text), at)
  }

  #repeat(at: Position, depth: number): Statement {
    let count = Number.POSITIVE_INFINITY
    if (!this.#at('{')) {
      if (!/^\d+$/.test(this.token.text)) this.#fail('a count or `{`')
      count = Number(this.#advance().text)
    }
    const body = this.#block(depth)
    if (count > 0 && body.length === 2 && body[0].op === 'tick' && body[1].op === 'tock') {
      return { op: 'step', count, ...at }
    }
    let steps = 0
    for (const statement of body) {
      if (statement.op !== 'step') return { op: 'repeat', count, body, ...at }
      steps += statement.count
    }
    return steps > 0 && count > 0
      ? { op: 'step', count: count * steps, ...at }
      : { op: 'repeat', count, body, ...at }
  }

  #while(at: Position, depth: number): Statement {
    const left = this.#word('a variable or a value')
    const operator = OPERATORS.find((symbol) => this.#accept(symbol))
    if (!operator) this.#fail(`one of ${OPERATORS.join(' ')}`)
    const right = this.#word('a variable or a value')
    return { op: 'while', condition: { left, operator, right }, body: this.#block(depth), ...at }
  }

  #block(depth: number): Statement[] {
    const open = this.token
    if (!this.#accept('{')) this.#fail('`{`')
    if (depth >= MAX_NESTING) throw new ScriptError(nestedTooDeeply(), open)
    const body = this.#statements(depth + 1)
    if (!this.#accept('}')) throw new ScriptError(problems.unclosedBlock(), open)
    return body
  }

  #advance(): Token {
    const { token } = this
    this.token = this.#scanner.next()
    return token
  }

  #at(symbol: string): boolean {
    return this.token.kind === 'symbol' && this.token.text === symbol
  }

  #accept(symbol: string): boolean {
    if (!this.#at(symbol)) return false
    this.#advance()
    return true
  }

  #word(wanted: string): string {
    if (this.token.kind !== 'word') this.#fail(wanted)
    return this.#advance().text
  }

  #fail(wanted: string): never {
    const { kind, text } = this.token
    throw new ScriptError(problems.unexpected(kind === 'end' ? undefined : text, wanted))
  }
}
