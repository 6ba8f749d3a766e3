import {
  isError,
  type Position,
  type Problem,
  type Range,
  Reporter,
  type SourceFile,
  startOfLine,
  stemOf,
} from '@nandpack/core'
import type { Command } from '@nandpack/vm'
import { type JackFile, jackFileOf } from './compile.ts'
import { emitSubroutine } from './emit/emit.ts'
import { Earlier, type Kept } from './kept.ts'
import { parseClass } from './parse/parse.ts'
import type { ResolvedClass, ResolvedSubroutine } from './resolve/meanings.ts'
import { resolveClass } from './resolve/resolve.ts'

/** It notes every line that has a problem, even in a flood, and drops what only `strict` shows. */
class LineReporter extends Reporter {
  readonly lines = new Set<number>()

  override report(problem: Problem | (() => Problem), position: Position | Range): void {
    this.lines.add(position.line)
    super.report(problem, position)
  }

  override refuse(problem: Problem, position: Position | Range): void {
    if (!isError(problem)) this.report(problem, position)
  }
}

/**
 * `readJack` for a file that is being edited, without the refusals of `strict`. It reads only the
 * subroutines that have changed or have problems, and takes the rest out of its last result, which
 * must not be used afterwards.
 */
export class JackReader {
  #earlier: Earlier | undefined

  read(source: SourceFile): JackFile {
    const earlier = this.#earlier
    const reporter = new LineReporter(source)
    const tree = parseClass(source.text, reporter, earlier)
    const resolved = resolveClass(tree, stemOf(source.name), reporter, earlier)
    const kept = new Map<ResolvedSubroutine, Kept>()
    for (const subroutine of resolved.subroutines) {
      if (!isQuiet(subroutine, reporter.lines)) continue
      const taken = earlier?.startingAt(subroutine.node.first)
      kept.set(
        subroutine,
        taken?.resolved === subroutine ? taken : keep(subroutine, resolved, source),
      )
    }
    this.#earlier = new Earlier(resolved, [...kept.values()])
    return jackFileOf(source, resolved, reporter, (subroutine): Command[] => {
      const one = kept.get(subroutine)
      const commands = one?.commands ?? emitSubroutine(subroutine, resolved)
      if (one) one.commands = commands
      return commands
    })
  }
}

function isQuiet({ node }: ResolvedSubroutine, reported: Set<number>): boolean {
  for (let line = node.first.line; reported.size > 0 && line <= node.last.line; line++) {
    if (reported.has(line)) return false
  }
  return node.isWhole
}

function keep(resolved: ResolvedSubroutine, owner: ResolvedClass, source: SourceFile): Kept {
  const { first, last } = resolved.node
  const offsetOf = (line: number, column: number): number =>
    (startOfLine(source, line) as number) + column - 1
  return {
    text: source.text.slice(
      offsetOf(first.line, first.column),
      offsetOf(last.endLine, last.endColumn),
    ),
    tokens: owner.tree.tokens.slice(first.index, last.index + 1),
    meanings: owner.meanings.slice(first.index, last.index + 1),
    resolved,
  }
}
