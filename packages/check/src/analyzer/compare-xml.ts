import { quote, type SourceFile } from '@nandpack/core'
import type { Fault } from '../tool/judge.ts'
import type { Piece } from './expected-xml.ts'

/** A token with its tags, another tag, or stray text. A token's text may be a bare `<`. */
const PIECE =
  /<\s*(keyword|symbol|identifier|integerConstant|stringConstant)\s*>.*?<\s*\/\s*\1\s*>|<[^<>]*>|[^<\s][^<]*|</gs

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }

/** The course's comparer ignores all white space. The book does not say how a string is escaped. */
function normal(xml: string): string {
  const tight = xml.replace(/\s/g, '')
  if (!tight.startsWith('<stringConstant>')) return tight
  return tight.replace(/&(lt|gt|amp|quot|apos|#\d+|#x[\da-f]+);/gi, (entity, name: string) =>
    name[0] === '#' ? String.fromCharCode(Number(`0${name.slice(1)}`)) : (ENTITIES[name] ?? entity),
  )
}

/** The first piece of `xml`, the tool's file `name`, that is not as expected. */
export function compareXml(
  source: SourceFile,
  expected: Piece[],
  name: string,
  xml: string,
): Fault | undefined {
  const written = xml.matchAll(PIECE)
  for (let index = 0; index <= expected.length; index++) {
    const actual = written.next().value
    const piece: Piece | undefined = expected[index]
    if (normal(actual?.[0] ?? '') === normal(piece?.xml ?? '')) continue
    const { line } = (piece ?? expected[index - 1]).token
    const xmlLine = xml.slice(0, actual?.index).trimEnd().split('\n').length
    const isOnNewLine = actual !== undefined && /\n\s*$/.test(xml.slice(0, actual.index))
    const around = expected.slice(Math.max(0, index - 3), index + 4)
    return {
      mistake: piece?.isToken && !isTag(actual?.[0]) ? 'token-wrong' : 'node-wrong',
      message: explain(piece, actual?.[0].replace(/\s+/g, ' ').trim(), name),
      file: source.name,
      line,
      excerpts: [
        { title: source.name, text: source.text, line },
        { title: `Your ${name}`, text: xml, line: xmlLine + Number(isOnNewLine) },
        { title: 'Expected there', text: around.map((one) => one.xml).join('\n') },
      ],
    }
  }
  return undefined
}

const isTag = (xml = ''): boolean => /^<[^<>]*>$/.test(xml)

function explain(piece: Piece | undefined, actual: string | undefined, name: string): string {
  const yours = actual === undefined ? `${name} ends` : `${name} has ${quote(actual)}`
  if (!piece) return `After the last tag, ${yours}.`
  const { xml, token, parent } = piece
  const place = xml.startsWith('</')
    ? `At ${quote(token.text)}, where \`${parent}\` ends,`
    : `At ${quote(token.text)}${parent && parent !== 'tokens' ? ` in \`${parent}\`` : ''},`
  return `${place} ${yours}, but should have ${quote(xml)}.${ruleFor(piece, actual ?? '')}`
}

function ruleFor({ xml, token, isToken }: Piece, actual: string): string {
  if (isToken && xml.includes('&') && actual.includes('symbol')) {
    return ' The symbols <, > and & are written as &lt;, &gt; and &amp;.'
  }
  if (isToken && token.kind === 'string' && actual.includes('"')) {
    return ' A string is written without its quotes.'
  }
  if (/^<(parameterList|expressionList|statements)>/.test(xml)) {
    return ' Both of its tags are written even when it is empty.'
  }
  return token.comments.length > 0 && isToken ? ' A comment comes just before it.' : ''
}
