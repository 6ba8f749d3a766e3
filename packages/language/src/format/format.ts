/**
 * The formatter. It changes only the blanks of a file: `plan` reads from the tree which tokens begin
 * a line, `print` places the tokens and comments, and `Page` holds the lines.
 */
import {
  checkReadable,
  type Diagnostic,
  diagnoseFile,
  fileTooLarge,
  isError,
  MAX_FILE_SIZE,
  Reporter,
  sourceFile,
} from '@nandpack/core'
import { parseClass } from '@nandpack/jack'
import { Page } from './page.ts'
import { plan } from './plan.ts'
import { print } from './print.ts'

/** A build only warns of these, but to move the text after one would change what it takes in. */
const UNCLOSED = ['jack-unclosed-string', 'unclosed-comment']

/** The text in the book's style, or else the reasons why the file is left alone. */
export function formatFile(name: string, text: string): string | Diagnostic[] {
  const source = sourceFile(name, text)
  const unreadable = checkReadable(source)
  if (unreadable) return [unreadable]
  const reporter = new Reporter(source)
  const tree = parseClass(source.text, reporter)
  const mistakes = reporter.diagnostics.filter((one) => isError(one) || UNCLOSED.includes(one.code))
  if (mistakes.length > 0) return mistakes

  const page = new Page(text.match(/\r\r?\n|\r|\n/g) ?? [])
  print(tree.tokens, plan(tree), source.text, page)
  const formatted = (text.startsWith('\uFEFF') ? '\uFEFF' : '') + page.toString()
  return formatted.length > MAX_FILE_SIZE ? [diagnoseFile(fileTooLarge(), name)] : formatted
}

export function formatJack(text: string): string | undefined {
  const result = formatFile('Main.jack', text)
  return typeof result === 'string' ? result : undefined
}
