/** The tokens at which reading can start again after a syntax error. */

export const MEMBER_STARTS: ReadonlySet<string> = new Set([
  'static',
  'field',
  'constructor',
  'function',
  'method',
])

export const BODY_STARTS: ReadonlySet<string> = new Set([...MEMBER_STARTS, '{', 'var'])

export const STATEMENT_BOUNDARIES: ReadonlySet<string> = new Set([
  ...BODY_STARTS,
  ...['let', 'do', 'if', 'while', 'return', ';', '}'],
])
