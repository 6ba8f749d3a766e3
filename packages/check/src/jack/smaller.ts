import { isError, sourceFile, stemOf } from '@nandpack/core'
import { type Node, readJack, type Statement } from '@nandpack/jack'
import { withoutRuns } from '../tool/shrink.ts'
import type { Files } from '../tool/tool.ts'
import {
  type Edit,
  edited,
  type Parsed,
  parse,
  partsOf,
  replacing,
  statementsOf,
  textOf,
  withDescendants,
} from './source.ts'

/** A change to some files of a program. */
type Cut = [file: Parsed, edit: Edit][]

type Placed = [file: Parsed, node: Node]

/** A longer program loses, with each cut, all that only the part cut out had used. */
const FEW_LINES = 25

const parseAll = (files: Files): Parsed[] => Object.entries(files).map((file) => parse(...file))

const removal = (nodes: Placed[]): Cut =>
  nodes.map(([file, node]) => [file, replacing(file.source, node, '')])

const unusedOf = (files: Parsed[]): Cut =>
  removal(files.flatMap((file) => unusedIn(file, files).map((node): Placed => [file, node])))

function applied(cut: Cut, files: Files): Files {
  const smaller = { ...files }
  for (const file of new Set(cut.map(([file]) => file))) {
    const edits = cut.filter(([other]) => other === file).map(([, edit]) => edit)
    const text = edited(file.source, edits).replace(/^\s*\n/gm, '')
    if (text) smaller[file.source.name] = text
    else delete smaller[file.source.name]
  }
  return smaller
}

function pruned(files: Files): Files {
  const unused = unusedOf(parseAll(files))
  return unused.length > 0 ? pruned(applied(unused, files)) : files
}

/** Smaller programs that any right compiler takes. */
export function* smallerJack(files: Files): Generator<Files> {
  const isLong = Object.values(files).join('').split('\n').length > FEW_LINES
  for (const cut of cutsOf(parseAll(files))) {
    const smaller = applied(cut, files)
    if (isWhole(smaller, files)) yield isLong ? pruned(smaller) : smaller
  }
}

function* cutsOf(files: Parsed[]): Generator<Cut> {
  const all = <Of extends Node>(find: (file: Parsed) => Of[]): [Parsed, Of][] =>
    files.flatMap((file) => find(file).map((node): [Parsed, Of] => [file, node]))
  function* runsOf(nodes: Placed[]): Generator<Cut> {
    for (const kept of withoutRuns(nodes)) yield removal(nodes.filter((one) => !kept.includes(one)))
  }

  const unused = unusedOf(files)
  if (unused.length > 0) yield unused
  const isCuttable = (statement: Statement): boolean => statement.kind !== 'return'
  // Those of `main` first, since each call there may take whole functions with it.
  for (const isMain of [true, false]) {
    yield* runsOf(
      all(({ tree }) =>
        tree.subroutines
          .filter(({ name }) => (name?.text === 'main') === isMain)
          .flatMap(({ body }) => body?.statements.filter(isCuttable) ?? []),
      ),
    )
  }
  const statements = all(({ tree }) => statementsOf(tree))
  for (const [file, statement] of statements) {
    // What a long result is made of is seldom the cause, and may be all that keeps a function.
    const { value } = statement.kind === 'return' ? statement : {}
    if (value && value.first !== value.last) yield [[file, replacing(file.source, value, '0')]]
  }
  for (const [file, statement] of statements) {
    if (!('body' in statement)) continue
    for (const block of [statement.body, statement.elseBody]) {
      if (!block?.statements.length) continue
      const inner = { first: block.statements[0].first, last: block.last }
      const indent = ' '.repeat(statement.first.column - 1)
      const text = textOf(file.source, inner).slice(0, -1).trimEnd()
      const outdented = text.replaceAll(`\n${indent}  `, `\n${indent}`)
      yield [[file, replacing(file.source, statement, outdented)]]
      yield* runsOf(block.statements.map((node): Placed => [file, node]))
    }
  }
  for (const [file, statement] of statements) {
    for (const part of partsOf(statement).flatMap(withDescendants)) {
      if (!('terms' in part) || part.first === part.last) continue
      const terms = part.terms.length > 1 ? part.terms : []
      for (const text of ['1', ...terms.map((term) => textOf(file.source, term))]) {
        yield [[file, replacing(file.source, part, text)]]
      }
    }
  }
  const subroutines = all(({ tree }) =>
    tree.subroutines.filter(({ name }) => name?.text !== 'main'),
  )
  for (const one of subroutines) yield removal([one])
  if (unused.length > 1) for (const one of unused) yield [one]
}

/** Classes, subroutines and declarations whose names stand nowhere else. */
function unusedIn(file: Parsed, files: Parsed[]): Node[] {
  const { tree } = file
  const everywhere = files.flatMap((other) => other.tree.tokens)
  const isUnused = (name: string | undefined, within: Node, tokens = everywhere): boolean =>
    name?.toLowerCase() !== 'main' &&
    !tokens.some(
      (token) =>
        token.text === name &&
        (tree.tokens[token.index] !== token ||
          token.index < within.first.index ||
          token.index > within.last.index),
    )
  if (files.length > 1 && isUnused(tree.name?.text, tree)) return [tree]
  const unusedLists = (lists: typeof tree.variables, scope: Node): Node[] => {
    const tokens = tree.tokens.slice(scope.first.index, scope.last.index)
    return lists.filter((list) => list.names.every(({ text }) => isUnused(text, list, tokens)))
  }
  const hasConstructor = tree.subroutines.some(({ kind }) => kind === 'constructor')
  return [
    // An object of no words is one of the things that the book leaves open.
    ...unusedLists(tree.variables, tree).filter(
      ({ first }) => first.kind !== 'field' || !hasConstructor,
    ),
    ...tree.subroutines.flatMap((subroutine) =>
      isUnused(subroutine.name?.text, subroutine)
        ? [subroutine]
        : unusedLists(subroutine.locals, subroutine),
    ),
  ]
}

/** Whether it compiles, and has not lost a function that it calls. */
function isWhole(files: Files, original: Files): boolean {
  const modules = Object.entries(files).map(
    ([name, text]) => readJack(sourceFile(name, text)).module,
  )
  if (modules.some(({ diagnostics, refusals }) => diagnostics.some(isError) || refusals?.length)) {
    return false
  }
  const classes = Object.keys(original).map(stemOf)
  const defined = new Set(modules.flatMap(({ names }) => [...(names?.functions.keys() ?? [])]))
  const calls = modules.flatMap(({ references }) => references?.calls ?? [])
  return calls.every(({ name }) => defined.has(name) || !classes.includes(name.split('.')[0]))
}
