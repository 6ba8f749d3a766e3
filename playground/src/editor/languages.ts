import {
  indentService,
  type Language,
  StreamLanguage,
  type StringStream,
} from '@codemirror/language'
import type { Extension, Line, Text } from '@codemirror/state'
import { extensionOf } from '@nandpack/core'
import { JACK_KEYWORDS } from '@nandpack/jack'
import { SEGMENTS } from '@nandpack/vm'

/** The first pattern that matches at the cursor gives the token its tag. */
type Rules = [pattern: RegExp, tag: string | null][]

const anyOf = (words: readonly string[], flags = ''): RegExp =>
  new RegExp(`^(?:${words.join('|')})(?![\\w.$:-])`, flags)

const NUMBER: Rules[number] = [/^(?:0x[\da-f]+|0b[01]+|\d+)\b/i, 'number']
const STRING: Rules[number] = [/^"[^"]*"?/, 'string']

function skipBlockComment(stream: StringStream, state: { inComment: boolean }): string {
  state.inComment = !stream.match(/^.*?\*\//)
  if (state.inComment) stream.skipToEnd()
  return 'comment'
}

function define(lineComment: string, rules: Rules): Language {
  return StreamLanguage.define({
    languageData: { commentTokens: { line: lineComment }, indentOnInput: /^\s*\}$/ },
    startState: () => ({ inComment: false }),
    token(stream, state) {
      if (state.inComment || (lineComment === '//' && stream.match('/*'))) {
        return skipBlockComment(stream, state)
      }
      if (stream.match(lineComment)) {
        stream.skipToEnd()
        return 'comment'
      }
      const rule = rules.find(([pattern]) => stream.match(pattern))
      if (!rule) stream.next()
      return rule?.[1] ?? null
    },
  })
}

const vm = define('//', [
  [anyOf(['function', 'call', 'return', 'label', 'goto', 'if-goto'], 'i'), 'keyword'],
  [anyOf(['push', 'pop'], 'i'), null],
  [anyOf(SEGMENTS, 'i'), 'typeName'],
  [anyOf(['add', 'sub', 'neg', 'eq', 'gt', 'lt', 'and', 'or', 'not'], 'i'), 'operator'],
  [/^-?\d+(?![^\s/])/, 'number'],
  [/^[^\s/]+/, 'labelName'],
])

const jack = define('//', [
  [new RegExp(`^(?:${JACK_KEYWORDS.join('|')})\\b`), 'keyword'],
  NUMBER,
  STRING,
  [/^\w+(?=\s*\()/, 'labelName'],
  [/^[A-Z]\w*/, 'typeName'],
  [/^\w+/, null],
])

const nut = define(';', [
  [
    anyOf(['def', 'let', 'enum', 'if', 'while', 'do', 'set', 'new', 'vec', 'setv', 'sys']),
    'keyword',
  ],
  NUMBER,
  STRING,
  [/^[-+*/=<>](?=\s)/, 'operator'],
  [/^[^\s();"]+/, null],
])

const assembly = define('//', [
  [/^\.(?:macro|endm|word)\b/, 'keyword'],
  [/^\([\w.$:-]+\)(?=\s*(?:\/\/|$))/, 'labelName'],
  [/^@\d+\b/, 'number'],
  [/^@[\w.$:-]*/, 'typeName'],
  [/^J(?:GT|EQ|GE|LT|NE|LE|MP)\b/, 'keyword'],
  NUMBER,
  [/^[\w.$]+(?=\()/, 'labelName'],
  [/^[\w.$]+/, null],
])

const script = define('//', [
  [
    anyOf(['load', 'output(?:-file|-list)?', 'compare-to', 'set', 'repeat', 'while', 'echo']),
    'keyword',
  ],
  [anyOf(['ticktock', 'vmstep', 'tick', 'tock', 'eval']), 'operator'],
  [/^%[BDXS][\w.-]+/, 'string'],
  NUMBER,
  STRING,
  [/^\w+(?=\[)/, 'typeName'],
  [/^[\w.-]+/, null],
])

const hdl = define('//', [
  [/^(?:CHIP|IN|OUT|PARTS|BUILTIN|CLOCKED|true|false)\b/, 'keyword'],
  NUMBER,
  [/^\w+(?=\s*[({])/, 'labelName'],
  [/^\w+(?=\s*(?:\[[^\]]*\])?\s*=)/, 'typeName'],
  [/^\w+/, null],
])

const LANGUAGES = new Map(Object.entries({ vm, jack, nut, hdl, asm: assembly, tst: script }))

const withoutComments = (text: string): string => text.replace(/"[^"]*"?|\/\/.*|\/\*.*?\*\//g, '')

/** The line with the brace that one at `position` closes. */
function openingLine(doc: Text, position: number): Line | undefined {
  let depth = 1
  for (let number = doc.lineAt(position).number; number >= 1; number--) {
    const line = doc.line(number)
    const code = withoutComments(line.text.slice(0, position - line.from))
    for (const brace of code.match(/[{}]/g)?.reverse() ?? []) {
      depth += brace === '}' ? 1 : -1
      if (depth === 0) return line
    }
  }
  return undefined
}

/** A new line begins where the one above did, further in after `{`, and `}` goes under its opening. */
const indentation = indentService.of((context, position) => {
  const closes = /^\s*\}/.test(context.textAfterPos(position))
  const opening = closes ? openingLine(context.state.doc, position) : undefined
  if (opening) return context.lineIndent(opening.from, -1)
  const { text, from } = context.lineAt(position, -1)
  return context.lineIndent(from, -1) + (/\{\s*$/.test(withoutComments(text)) ? context.unit : 0)
})

export function languageOf(file: string): Extension {
  return [LANGUAGES.get(extensionOf(file).slice(1)) ?? [], indentation]
}
