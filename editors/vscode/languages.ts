/** The languages that the extension adds to VS Code. Packing turns them into its JSON files. */
import { JACK_KEYWORDS } from '@nandpack/jack'
import { SEGMENTS } from '@nandpack/vm'

/** A rule of a TextMate grammar. The first that matches at a place wins. */
type Rule = Record<string, unknown>

export interface Language {
  id: string
  /** None for a language of no file. */
  extension: string
  title: string
  /** Comments, brackets and indentation. */
  configuration: object
  patterns: Rule[]
}

/** Gives the match a scope, or with several scopes, each of its groups. */
function rule(pattern: RegExp | string, ...scopes: string[]): Rule {
  const match = typeof pattern === 'string' ? pattern : pattern.source
  if (scopes.length === 1) return { match, name: scopes[0] }
  return { match, captures: Object.fromEntries(scopes.map((name, index) => [index + 1, { name }])) }
}

const words = (list: string): string => `\\b(?:${list.replaceAll(' ', '|')})\\b`

/** For languages whose names may hold punctuation, and whose keywords take either case. */
const looseWords = (list: string): string =>
  `(?i)(?<![\\w.$:-])(?:${list.replaceAll(' ', '|')})(?![\\w.$:-])`

const LINE_COMMENT = rule(/\/\/.*/, 'comment.line.double-slash')
const COMMENTS = [
  LINE_COMMENT,
  { begin: /\/\*\*(?!\/)/.source, end: /\*\//.source, name: 'comment.block.documentation' },
  { begin: /\/\*/.source, end: /\*\//.source, name: 'comment.block' },
]
const NUMBER = rule(/\b(?:0[xX][\da-fA-F]+|0[bB][01]+|\d+)\b/, 'constant.numeric')
const STRING = rule(/"(?:[^"\\]|\\.)*"?/, 'string.quoted.double')

const FUNCTION = 'entity.name.function'
const LABEL = 'entity.name.tag'
const TYPE = 'entity.name.type'
const CONTROL = 'keyword.control'

const jack = [
  ...COMMENTS,
  STRING,
  rule(words('let do if else while return'), CONTROL),
  rule(words('true false null'), 'constant.language'),
  rule(words('this'), 'variable.language'),
  rule(words('int char boolean void'), 'support.type.primitive'),
  rule(words(JACK_KEYWORDS.join(' ')), 'storage.type'),
  NUMBER,
  rule(/\w+(?=\s*\()/, FUNCTION),
  rule(/[A-Z]\w*/, TYPE),
  rule(/\w+/, 'variable.other'),
  rule(/[-+*/&|<>=~]/, 'keyword.operator'),
]

const vm = [
  ...COMMENTS,
  rule(`(${looseWords('function call')})\\s+([^\\s/]+)`, CONTROL, FUNCTION),
  rule(`(${looseWords('label goto if-goto')})\\s+([^\\s/]+)`, CONTROL, LABEL),
  rule(looseWords('function call label goto if-goto return'), CONTROL),
  rule(looseWords('push pop add sub neg eq gt lt and or not'), 'keyword.other'),
  rule(looseWords(SEGMENTS.join(' ')), 'support.type'),
  NUMBER,
]

const assembly = [
  ...COMMENTS,
  rule(/^\s*\.(?:macro|endm|word)\b/, 'keyword.other'),
  rule(/^\s*\([^\s()]+\)/, LABEL),
  rule(/@\d+\b/, 'constant.numeric'),
  rule(/@(?:R1[0-5]|R\d|SP|LCL|ARG|THIS|THAT|SCREEN|KBD)(?![\w.$:])/, 'support.type'),
  rule(/@[^\s/]*/, 'variable.other'),
  rule(words('JGT JEQ JGE JLT JNE JLE JMP'), CONTROL),
  rule(/[\w.$]+(?=\()/, FUNCTION),
  rule(/\b[AMD]{1,3}\b/, 'variable.language'),
  NUMBER,
  rule(/[-+&|!=]/, 'keyword.operator'),
]

/** A C-instruction is coloured by its fields: computation, destination and jump. */
const binary = [
  rule(/\b0[01]{15}\b/, 'constant.numeric'),
  rule(/\b(1[01]{2})([01]{7})([01]{3})([01]{3})\b/, 'storage.type', FUNCTION, TYPE, CONTROL),
]

const nut = [
  rule(/;.*/, 'comment.line.semicolon'),
  STRING,
  rule(/\(\s*(def)\s+([^\s();"]+)/, 'storage.type', FUNCTION),
  rule(/(?<=\()(?:def|let|enum)(?![^\s()])/, 'storage.type'),
  rule(/(?<=\()(?:if|while|do|set|new|vec|setv|sys)(?![^\s()])/, CONTROL),
  rule(/(?<=\()[-+*/=<>](?=\s)/, 'keyword.operator'),
  rule(/-?\d+(?![^\s();])/, 'constant.numeric'),
  rule(/[^\s();"]+/, 'variable.other'),
]

const script = [
  ...COMMENTS,
  STRING,
  rule(
    `(${looseWords('load output-file compare-to')})\\s+([^\\s,;!"]+)`,
    'keyword.other',
    'string',
  ),
  rule(looseWords('repeat while'), CONTROL),
  rule(
    looseWords('load output output-file output-list compare-to set echo clear-echo'),
    'keyword.other',
  ),
  rule(looseWords('breakpoint clear-breakpoints'), 'keyword.other'),
  rule(looseWords('eval tick tock ticktock vmstep'), FUNCTION),
  rule(/%[BDXS][\w.-]+/, 'constant.numeric'),
  NUMBER,
  rule(/\w[\w.-]*/, 'variable.other'),
]

const comparison = [
  rule(/\|/, 'comment.separator'),
  rule(/\*+/, 'keyword.other'),
  rule(/[A-Za-z][^\s|]*/, TYPE),
  rule(/-?\d+\+?/, 'constant.numeric'),
]

const hdl = [
  ...COMMENTS,
  rule(/\b(CHIP|BUILTIN)\s+(\w+)/, 'storage.type', TYPE),
  rule(words('CHIP IN OUT PARTS BUILTIN CLOCKED'), 'storage.type'),
  rule(words('true false'), 'constant.language'),
  NUMBER,
  rule(/\w+(?=\s*\()/, TYPE),
  rule(/\w+(?=\s*(?:\[[^\]]*\]\s*)?=)/, 'entity.name.tag'),
  rule(/\w+/, 'variable.other'),
]

function configured(comments: object, ...pairs: string[]): Record<string, unknown> {
  return {
    comments,
    brackets: pairs.filter(([open, close]) => open !== close).map((pair) => [...pair]),
    autoClosingPairs: pairs.map(([open, close]) => ({ open, close, notIn: ['string', 'comment'] })),
    surroundingPairs: pairs.map((pair) => [...pair]),
  }
}

const SLASHES = { lineComment: '//', blockComment: ['/*', '*/'] }

const BRACED = {
  ...configured(SLASHES, '{}', '()', '[]', '""'),
  // A doc comment goes on with a star.
  onEnterRules: [
    { beforeText: /^\s*\/\*\*(?!.*\*\/)/.source, action: { indent: 'none', appendText: ' * ' } },
    {
      beforeText: /^\t*(?: {2})* \*(?: (?!.*\*\/).*)?$/.source,
      action: { indent: 'none', appendText: '* ' },
    },
    { beforeText: /^\t*(?: {2})* \*.*\/\s*$/.source, action: { indent: 'none', removeText: 1 } },
  ],
}

const BY_LINE = { ...configured(SLASHES, '()'), wordPattern: /[\w.$:-]+/.source }
const LISP = { ...configured({ lineComment: ';' }, '()', '""'), wordPattern: /[^\s();"]+/.source }

const TABLE: [id: string, extension: string, title: string, object, Rule[]][] = [
  ['jack', '.jack', 'Jack', BRACED, jack],
  ['hack-vm', '.vm', 'Hack VM', BY_LINE, vm],
  ['hack-asm', '.asm', 'Hack Assembly', BY_LINE, assembly],
  ['hack-binary', '.hack', 'Hack Machine Code', {}, binary],
  ['nut', '.nut', 'Nut', LISP, nut],
  ['hack-tst', '.tst', 'Hack Test Script', BRACED, script],
  ['hack-cmp', '.cmp', 'Hack Comparison File', {}, comparison],
  ['hack-hdl', '.hdl', 'Hack HDL', BRACED, hdl],
  ['hack-listing', '', 'Hack Listing', {}, [...vm, ...assembly]],
]

export const LANGUAGES: Language[] = TABLE.map(
  ([id, extension, title, configuration, patterns]) => ({
    id,
    extension,
    title,
    configuration,
    patterns,
  }),
)
