import { printable } from '@nandpack/core'
import type { Grade } from './grade.ts'

/**
 * A spreadsheet runs what starts like a formula, and turns `007`, `TRUE` or `Mar-1` into a value.
 * Quotes do not stop it, and an apostrophe does.
 */
const NOT_KEPT_AS_TEXT =
  /^[^\p{L}]|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\W\d]*$/iu

function cell(text: string): string {
  const kept = NOT_KEPT_AS_TEXT.test(text) ? `'${text}` : text
  return `"${printable(kept).replaceAll('"', '""')}"`
}

/** A row for each student, and a column of ones and zeros for each test. */
export function formatCsv(grades: Grade[], tests: string[]): string {
  const rows = [
    ['student', 'passed', 'total', ...tests].map(cell),
    ...grades.map(({ student, passed, total, results }) => [
      cell(student),
      passed,
      total,
      ...results.map((result) => Number(result.passed)),
    ]),
  ]
  const text = rows.map((row) => `${row.join(',')}\r\n`).join('')
  // Without a byte order mark, Excel takes anything beyond ASCII for a local code page.
  return /[^\0-\x7f]/.test(text) ? `\uFEFF${text}` : text
}

/** Gradescope's `results.json`. It is meant for one submission, so the tests of several are named apart. */
export function formatGradescope(grades: Grade[], seconds: number): string {
  const tests = grades.flatMap(({ student, results }) =>
    results.map(({ test, passed, message, note }) => ({
      name: grades.length > 1 ? `${student}: ${test}` : test,
      score: Number(passed),
      max_score: 1,
      status: passed ? 'passed' : 'failed',
      output: note ? `${message}\n${note}` : message,
    })),
  )
  const results = {
    score: grades.reduce((sum, { passed }) => sum + passed, 0),
    execution_time: Math.ceil(seconds),
    // A message quotes what the student wrote, which must not be taken for markup.
    test_output_format: 'text',
    test_name_format: 'text',
    extra_data: { generator: 'nandpack' },
    tests,
  }
  return `${JSON.stringify(results, null, 2)}\n`
}
