import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { loaded } from '../../state/build.ts'
import { view } from '../../state/machine.ts'
import { Message } from '../Message.tsx'
import { AddBreakpoint, Breakpoints } from './Breakpoints.tsx'
import { FrameCard } from './FrameCard.tsx'
import { Inspector, openVariable } from './Inspector.tsx'

/** Deep recursion is shown this many frames at a time. */
const PAGE = 24

export function StackPane(): JSX.Element {
  const shown = useSignal(PAGE)
  const frames = view.value?.frames ?? []
  const isRunning = view.value?.status === 'running'
  const mode = loaded.value?.program.options.optimize
  const hidden = frames.length - shown.value
  return (
    <section class="pane stack-pane" aria-label="Call stack">
      <header>
        <h2>Call stack</h2>
        <AddBreakpoint />
      </header>
      <Breakpoints />
      <div class="scroller">
        {view.value && !isRunning && <Inspector />}
        {isRunning && frames.length > 0 && <p class="hint">Pause to see what each frame holds.</p>}
        {(mode === 'speed' || mode === 'size') && frames.length > 0 && (
          <p class="hint">
            <Message
              text={`In \`${mode}\`, the optimizer drops or merges variables and frames. Choose \`standard\` to see them all, and for live swap.`}
            />
          </p>
        )}
        <ol class="frames">
          {frames.slice(0, shown.value).map((frame, depth) => (
            <FrameCard
              key={frames.length - depth}
              frame={frame}
              isOpen={!isRunning}
              onOpen={(name) => openVariable(name, frames.length - depth)}
            />
          ))}
        </ol>
        {hidden > 0 && (
          <button
            type="button"
            onClick={() => {
              shown.value *= 4
            }}
          >
            Show more of the {hidden} outer frames
          </button>
        )}
        {view.value && frames.length === 0 && <p class="empty">No function is running.</p>}
      </div>
    </section>
  )
}
