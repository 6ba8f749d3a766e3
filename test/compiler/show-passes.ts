import { parseArgs } from 'node:util'
import { compile, isSourceFile } from '@nandpack/compiler'
import { CompileError, formatDiagnostic } from '@nandpack/core'
import { runTraced } from '../../packages/compiler/src/optimizer/inspect/trace.ts'
import { PASSES } from '../../packages/compiler/src/optimizer/pass.ts'
import { folderTexts } from '../support/folder-texts.ts'

const USAGE = `Prints what the optimizer's passes change in a program, and verifies the IR around each.

  FOLDER           the program
  --mode MODE      speed (default) or size
  --pass NAME      only this one; may be repeated. One of ${PASSES.join(', ')}
  --function NAME  only changes to the IR of this function`

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    mode: { type: 'string', default: 'speed' },
    pass: { type: 'string', multiple: true, default: [...PASSES] },
    function: { type: 'string' },
    help: { type: 'boolean' },
  },
})
const { mode } = values
const passes = PASSES.filter((name) => values.pass.includes(name))
const understood = positionals.length === 1 && passes.length === new Set(values.pass).size

const partOf = (text: string): string =>
  text
    .split('\n\n')
    .filter((part) => !values.function || part.split('\n')[0].includes(` ${values.function}(`))
    .join('\n\n')

if (values.help || !understood || (mode !== 'speed' && mode !== 'size')) {
  console.log(USAGE)
  process.exitCode = values.help ? 0 : 2
} else {
  const runPass = runTraced(passes, ({ pass, before, after }) => {
    if (partOf(before) === partOf(after)) return
    console.log(`// before ${pass}\n${partOf(before)}\n\n// after ${pass}\n${partOf(after)}\n`)
  })
  try {
    const files = folderTexts(positionals[0], isSourceFile)
    const { warnings } = compile(files, { optimize: mode }, undefined, runPass)
    for (const warning of warnings) console.error(formatDiagnostic(warning))
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown
    console.error(thrown.message)
    process.exitCode = 1
  }
}
