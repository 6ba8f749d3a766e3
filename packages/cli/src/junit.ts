import { dirname, sep } from 'node:path'
import { printable } from '@nandpack/core'
import { shortPath } from './terminal.ts'
import type { Verdict } from './verdicts.ts'

type Case = Pick<Verdict, 'title' | 'status' | 'message' | 'details' | 'ms'>

export interface Suite {
  name: string
  cases: Case[]
}

const ELEMENTS = { failed: 'failure', error: 'error', skipped: 'skipped' } as const

/** XML 1.0 has no way to write control characters, lone surrogates, U+FFFE or U+FFFF. */
function escaped(text: string): string {
  const lines = text
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .split('\n')
    .map(printable)
  return lines.join('\n').replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`)
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escaped(String(value))}"`)
    .join(' ')
}

const seconds = (ms: number): string => (ms / 1000).toFixed(3)

const having = (wanted: Verdict['status'], verdicts: Case[]): number =>
  verdicts.filter(({ status }) => status === wanted).length

function totals(name: string, verdicts: Case[], more: { skipped?: number } = {}): string {
  return attributes({
    name,
    tests: verdicts.length,
    failures: having('failed', verdicts),
    errors: having('error', verdicts),
    ...more,
    time: seconds(verdicts.reduce((sum, { ms }) => sum + ms, 0)),
  })
}

function testCase({ title, status, message, details, ms }: Case, classname: string): string {
  const start = `    <testcase ${attributes({ classname, name: title, time: seconds(ms) })}`
  if (status === 'passed') return `${start}/>`
  const element = ELEMENTS[status]
  const outcome = `<${element} ${attributes({ message })}>${escaped(details)}</${element}>`
  return `${start}>\n      ${outcome}\n    </testcase>`
}

/** The verdicts on one folder's scripts. */
export const suiteOfFolder = (verdicts: Verdict[]): Suite => ({
  name: shortPath(dirname(verdicts[0].path)).replaceAll(sep, '/'),
  cases: verdicts,
})

export function formatJunit(all: Suite[]): string {
  const suites = all.flatMap(({ name, cases: verdicts }) => {
    const cases = verdicts.map((verdict) => testCase(verdict, name))
    // Jenkins's schema allows `skipped` on a suite, but not on the root.
    const skipped = having('skipped', verdicts)
    return [`  <testsuite ${totals(name, verdicts, { skipped })}>`, ...cases, '  </testsuite>']
  })
  const root = `<testsuites ${totals(
    'nandpack',
    all.flatMap(({ cases }) => cases),
  )}>`
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, '</testsuites>\n'].join('\n')
}
