import { counted, isError, stemOf } from '@nandpack/core'
import { smallerJack } from '../jack/smaller.ts'
import { parse } from '../jack/source.ts'
import type { Fault, ToolJudge } from '../tool/judge.ts'
import { sourcesFor } from '../tool/outputs.ts'
import { type Agreement, type Examination, suiteJudge, unreadable } from '../tool/suite-judge.ts'
import type { ToolInput } from '../tool/tool.ts'
import { compareXml } from './compare-xml.ts'
import { tokensXml, treeXml } from './expected-xml.ts'
import { samples } from './suite.ts'

async function examine(input: ToolInput, examination: Examination): Promise<Fault | Agreement> {
  const classes = Object.entries(sourcesFor('analyzer', input.files)).map((file) => parse(...file))
  for (const { source, reporter } of classes) {
    const error = reporter.diagnostics.find(isError)
    if (error) return unreadable(source.name, error.line, error.message, source.text)
  }
  const { files, failure } = await examination.tool.run(input)
  if (failure) return failure

  let compared = 0
  let missing: string | undefined
  for (const { source, tree } of classes) {
    const [tokensName, treeName] = ['T.xml', '.xml'].map((end) => stemOf(source.name) + end)
    if (!Object.hasOwn(files, treeName)) missing ??= treeName
    // Tokens first, since a wrong one also spoils the tree.
    for (const name of [tokensName, treeName].filter((name) => Object.hasOwn(files, name))) {
      const expected = name === treeName ? treeXml(tree) : tokensXml(tree)
      const fault = compareXml(source, expected, name, files[name])
      if (fault) return fault
      compared++
    }
  }
  const message = `${counted(compared, 'XML file')}, all right.`
  if (!missing) return { message }
  if (!examination.isFinal) return { message, proviso: 'tokens only' }
  return {
    mistake: 'tree-missing',
    message: `Your tokens are right, but there is no parse tree yet: ${missing}, starting with \`<class>\`.`,
  }
}

export const judgeAnalyzer: ToolJudge = suiteJudge({ samples, examine, smaller: smallerJack })
