import { extensionOf } from '@nandpack/core'
import type { JSX } from 'preact'
import { canCheck, checkAssembly, checked, checkPickedFile } from '../../state/check.ts'
import { attempt } from '../../state/notices.ts'
import { files } from '../../state/workspace.ts'
import { Icon } from '../Icon.tsx'
import { Message } from '../Message.tsx'
import { SourceLink } from '../SourceLink.tsx'
import { ProblemList } from './Problems.tsx'

function Outcome(): JSX.Element {
  if (!checked.value) {
    return (
      <p class="hint">
        Writing your own VM translator? Give its output for this program, and it is run beside the
        reference to find the first thing that goes wrong.
      </p>
    )
  }
  const { file, name, result, excerpt } = checked.value
  if (!result) return <p class="hint">Checking {name}…</p>
  if ('diagnostics' in result) return <ProblemList diagnostics={result.diagnostics} />
  return (
    <div class={`verdict is-${result.passed ? 'passed' : 'failed'}`} role="status">
      <h3>
        <Icon name={result.passed ? 'passed' : 'close'} />
        {name} <span>{result.passed ? 'passed' : 'failed'}</span>
        {result.line !== null && (
          <SourceLink at={{ file, line: result.line }} text={`at line ${result.line}`} />
        )}
      </h3>
      <p>
        <Message text={result.message} />
      </p>
      {excerpt && <pre>{excerpt}</pre>}
    </div>
  )
}

export function Check(): JSX.Element {
  if (!canCheck.value) {
    return (
      <p class="empty">
        Check compares your translator's .asm with the VM code that it came from. This program has
        no .vm, .jack or .nut file.
      </p>
    )
  }
  const inFolder = [...files.value].filter(([name]) => extensionOf(name) === '.asm')
  return (
    <div class="scroller">
      <p class="buttons">
        <button type="button" onClick={() => attempt(checkPickedFile)}>
          Choose an .asm file…
        </button>
        {inFolder.map(([name, text]) => (
          <button key={name} type="button" onClick={() => attempt(() => checkAssembly(name, text))}>
            Check {name}
          </button>
        ))}
      </p>
      <Outcome />
    </div>
  )
}
