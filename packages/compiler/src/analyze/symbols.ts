import { labelsOf } from '@nandpack/assembler'
import {
  lineText,
  type Position,
  type Range,
  rangeAt,
  rangeOf,
  type SourceFile,
  type SubroutineKind,
} from '@nandpack/core'
import { type ResolvedClass, rangeBetween, type Variable } from '@nandpack/jack'
import type { VmModule } from '@nandpack/vm'

/** Something that a file declares. The range is that of its name. */
export interface SourceSymbol extends Range {
  /** A subroutine's is in full, such as `Main.main`. */
  name: string
  kind: 'class' | SubroutineKind | 'static' | 'field' | 'parameter' | 'local' | 'label'
  file: string
  /** In Jack: a variable's type, or what a subroutine returns. */
  type?: string
  /** The name of the class or subroutine that it is in. */
  container?: string
}

export function jackSymbols(resolved: ResolvedClass, file: string): SourceSymbol[] {
  const symbols: SourceSymbol[] = []
  const add = (at: Range, symbol: Omit<SourceSymbol, keyof Range | 'file'>): void => {
    symbols.push({ ...symbol, file, ...rangeBetween(at, at) })
  }
  const addVariables = (variables: Variable[], container: string): void => {
    for (const { name, kind, type, declaration } of variables) {
      add(declaration, { name, kind, type, container })
    }
  }
  const { tree, name: className, statics, fields } = resolved
  if (tree.name) add(tree.name, { name: className, kind: 'class' })
  addVariables([...statics, ...fields], className)
  for (const { node, name, fullName, parameters, locals } of resolved.subroutines) {
    const type = node.returnType?.text
    add(name, { name: fullName, kind: node.kind, type, container: className })
    addVariables([...parameters, ...locals], fullName)
  }
  return symbols.sort((a, b) => a.line - b.line || a.column - b.column)
}

/** A definition's position is that of its keyword, such as `label` or `(def`. The name follows. */
function rangeOfName(source: SourceFile, at: Position, keyword: string, name: string): Range {
  const { line, column } = at
  const start = lineText(source, line).indexOf(name, column - 1 + keyword.length)
  return start < 0 ? rangeAt(source, at) : rangeOf({ line, column: start + 1 }, name.length)
}

export function vmSymbols({ source, commands }: VmModule): SourceSymbol[] {
  const file = source.name
  let container: string | undefined
  return commands.flatMap((command): SourceSymbol[] => {
    if (command.op !== 'function' && command.op !== 'label') return []
    const name = 'label' in command ? command.label : command.name
    const symbol = {
      name,
      kind: command.op,
      file,
      ...rangeOfName(source, command, command.op, name),
    }
    if (command.op === 'function') container = name
    return [command.op === 'label' && container ? { ...symbol, container } : symbol]
  })
}

export function nutSymbols({ source, commands }: VmModule): SourceSymbol[] {
  return commands.flatMap((command): SourceSymbol[] => {
    // The routines that the compiler adds have names that start with `$`.
    if (command.op !== 'function' || command.name.includes('.$')) return []
    const { name } = command
    const range = rangeOfName(source, command, '(def', name.slice(name.indexOf('.') + 1))
    return [{ name, kind: 'function', file: source.name, ...range }]
  })
}

export function assemblySymbols(source: SourceFile): SourceSymbol[] {
  return labelsOf(source).map((label) => ({
    name: label.name,
    kind: 'label',
    file: source.name,
    ...rangeOfName(source, label, '', label.name),
  }))
}
