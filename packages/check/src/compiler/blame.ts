/** Puts a difference between two runs into words, at its Jack statement. */
import { counted, type Position, quote } from '@nandpack/core'
import type { VmInstruction } from '@nandpack/emulator'
import type { Statement } from '@nandpack/jack'
import { formatVm, type VmModule } from '@nandpack/vm'
import { parse, statementsOf } from '../jack/source.ts'
import type { Excerpt, Fault } from '../tool/judge.ts'
import { type Difference, makesObject } from './compare.ts'
import { STATEMENT_MARK, VALUE_MARK } from './marks.ts'
import type { Event } from './run.ts'

export interface Compiled {
  ours: VmModule[]
  /** In the same order. */
  theirs: VmModule[]
  isMarked: boolean
}

/** Mistakes whose line is in doubt until the statements are marked. */
export const TRACEABLE: string[] = ['value-wrong', 'flow-wrong', 'code-faults']

const isBefore = (a: Position, b: Position): boolean =>
  (a.line - b.line || a.column - b.column) <= 0

/** The innermost statement that one of our commands comes from. */
function statementAt({ module, index }: VmInstruction, ours: VmModule[]): Statement | undefined {
  if (!ours[module]?.names) return undefined
  const { source, commands } = ours[module]
  return statementsOf(parse(source.name, source.text).tree).findLast(
    ({ first, last }) => isBefore(first, commands[index]) && isBefore(commands[index], last),
  )
}

function describe(event: Event | undefined, ours: VmModule[] | undefined): string {
  if (!event) return 'never gets further'
  const { kind, name, values } = event
  if (kind === 'fault') return name
  if (kind === 'end' && !name) return 'ends'
  if (kind === 'allocate') return `allocates ${counted(Number(values[0]), 'word')}`
  if (kind === 'store') return `stores ${values[1]} at address ${values[0]}`
  if (kind === 'assign') return `sets the variable to ${values[0]}`
  if (kind === 'return') return values.length > 0 ? `returns ${values[0]}` : 'returns'
  if (kind !== 'statement') return `calls ${quote(`${name}(${values.join(', ')})`)}`
  const module = ours?.[event.at.module]
  const statements = module && statementsOf(parse(module.source.name, module.source.text).tree)
  const isMark = (statement: Statement): boolean =>
    statement.kind === 'do' && statement.call?.arguments[0]?.first.text === `${STATEMENT_MARK}`
  const line = statements?.filter(isMark)[Number(values[0])]?.first.line
  return line ? `goes on to line ${line}` : 'goes on to another statement'
}

/** The mistake, with the rule that it breaks where that is plain. */
function diagnose(
  { expected, actual }: Difference,
  { ours }: Compiled,
  code: string,
): [string, string?] {
  if (actual?.kind === 'fault') return ['code-faults']
  if (makesObject(expected, ours)) {
    return ['object-too-small', 'A constructor begins by allocating a word for each field.']
  }
  if (actual?.kind !== expected.kind || expected.kind === 'statement') return ['flow-wrong']
  if (actual.name !== expected.name) {
    if (actual.name.split('.')[1] !== expected.name.split('.')[1]) return ['flow-wrong']
    return [
      'call-wrong',
      "A method is named by its variable's class, and a bare name by this class.",
    ]
  }
  if (actual.values.length !== expected.values.length) {
    return [
      'call-wrong',
      'A method, and only a method, gets its object as one more argument, the first.',
    ]
  }
  const index = expected.values.findIndex((value, at) => value !== actual.values[at])
  if (expected.values[index] === '-1' && actual.values[index] === '1' && /\btrue\b/.test(code)) {
    return ['true-wrong', '`true` is -1, with every bit set.']
  }
  if (expected.kind === 'store' && index === 0 && actual.isToLastRead && /=.*\[/.test(code)) {
    const rule =
      'Reading an array on the right moves `pointer 1`, so set it for the left only afterwards.'
    return ['array-target-lost', rule]
  }
  return ['value-wrong']
}

export function blame(difference: Difference, compiled: Compiled): Fault {
  const { expected, actual } = difference
  const { ours, theirs, isMarked } = compiled
  // The mark of a statement that is never reached is not at fault: what came before it is.
  const turn = expected.kind === 'statement' ? (expected.jump ?? expected.statement) : undefined
  const at = turn ?? expected.at
  const module: VmModule | undefined = ours[at.module]
  const line = statementAt(at, ours)?.first.line ?? module?.commands[at.index].line
  const code = (line && module.source.text.split('\n')[line - 1]) || ''
  const [mistake, rule] = diagnose(difference, compiled, code)

  const [should, does] = [expected, actual].map((event) => describe(event, ours))
  const where = at.owner ? `In ${quote(at.owner)}, right code` : 'Right code'
  const isSure = isMarked || !TRACEABLE.includes(mistake)
  const doubt = isSure ? undefined : 'It shows at this line, but the cause may be earlier.'
  const message = [`${where} ${should}, but yours ${does}.`, rule, doubt].filter(Boolean).join(' ')
  const excerpts: Excerpt[] = []
  if (module) excerpts.push({ title: module.source.name, text: module.source.text, line })
  const theirModule = actual && theirs[actual.at.module]
  if (theirModule) excerpts.push(theirCode(theirModule, actual, isMarked))
  return { mistake, message, file: module?.source.name, line, excerpts }
}

/** In marked code, the commands that they wrote for the statement, without the marks. */
function theirCode(
  { source, commands }: VmModule,
  { at, statement }: Event,
  isMarked: boolean,
): Excerpt {
  if (!isMarked)
    return { title: `Your ${source.name}`, text: source.text, line: commands[at.index]?.line }
  const isMark = (index: number): boolean => {
    const command = commands[index]
    return (
      command.op === 'push' &&
      command.segment === 'constant' &&
      command.index >= VALUE_MARK &&
      commands
        .slice(index + 1, index + 3)
        .some((next) => next.op === 'call' && next.name === 'Memory.poke')
    )
  }
  // After a mark's call comes the `pop` that drops its result.
  const start = statement
    ? statement.index + 2
    : commands.findLastIndex(({ op }, index) => op === 'function' && index <= at.index)
  let end = start + 1
  while (end < commands.length && commands[end].op !== 'function' && !isMark(end)) end++
  return { title: 'Your code for it', text: formatVm(commands.slice(start, end)) }
}
