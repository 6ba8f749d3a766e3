/** Finding one's way in a class. It goes by tokens, which half-typed text has when it has no nodes. */
import { countUpTo, type Position } from '@nandpack/core'
import type { ResolvedClass, ResolvedSubroutine, Token } from '@nandpack/jack'
import type { Document } from '../document.ts'
import { compare, endOf } from '../ranges.ts'

/** A document of the kind `JACK` is readable, and so has a tree. */
export const classOf = (document: Document): ResolvedClass => document.reading.jack as ResolvedClass

/** The index of the last token that starts before `at`, or -1. */
export function indexBefore({ tree: { tokens } }: ResolvedClass, at: Position): number {
  return countUpTo(-1, tokens.length - 1, (index) => compare(tokens[index], at)) - 1
}

/** The token that starts at `at`, or else the next. */
export const tokenFrom = (resolved: ResolvedClass, at: Position): Token =>
  resolved.tree.tokens[indexBefore(resolved, at) + 1]

export function subroutineOf(
  { subroutines }: ResolvedClass,
  { index }: Token,
): ResolvedSubroutine | undefined {
  return subroutines.find(({ node }) => node.first.index <= index && index <= node.last.index)
}

export const tokensOf = ({ tree }: ResolvedClass, { node }: ResolvedSubroutine): Token[] =>
  tree.tokens.slice(node.first.index, node.last.index + 1)

export function isInComment(resolved: ResolvedClass, at: Position): boolean {
  return tokenFrom(resolved, at).comments.some((comment) => {
    const isClosed = /^\/\*.*\*\/$/s.test(comment.text)
    return compare(comment, at) < 0 && compare(at, endOf(comment)) < (isClosed ? 0 : 1)
  })
}

/** The class whose subroutine `receiver.name` calls, and whether that is on an object. */
export function receiverOf(
  resolved: ResolvedClass,
  receiver: Token,
): { className: string; isObject: boolean } {
  const variable = subroutineOf(resolved, receiver)?.scope.find(receiver.text)
  return { className: variable?.type ?? receiver.text, isObject: variable !== undefined }
}

export const PRIMITIVE_TYPES: readonly string[] = ['int', 'char', 'boolean']
export const STATEMENT_KEYWORDS: readonly string[] = ['let', 'do', 'if', 'while', 'return']
export const MEMBER_KEYWORDS: readonly string[] = [
  'function',
  'method',
  'constructor',
  'field',
  'static',
]
