import type { JSX } from 'preact'
import { Refusal } from '../../refusal.ts'
import { addBreakpoint, describeTarget, parseTarget } from '../../state/breakpoints.ts'
import { loaded } from '../../state/build.ts'
import { adjust, machine, view } from '../../state/machine.ts'
import { inEditor } from '../../state/moved-lines.ts'
import { EntryField } from '../EntryField.tsx'
import { IconButton } from '../Icon.tsx'

async function add(text: string): Promise<void> {
  if (!loaded.value) throw new Refusal('There is no program in the machine.')
  await addBreakpoint(parseTarget(text, loaded.value.program))
}

export function AddBreakpoint(): JSX.Element {
  return (
    <EntryField label="Add a breakpoint" placeholder="Break at a function or label" onEnter={add} />
  )
}

export function Breakpoints(): JSX.Element | null {
  const { breakpoints = [], watchpoints = [] } = view.value ?? {}
  const chips = [
    ...breakpoints.map(({ id, target, addresses }) => ({
      id,
      text: describeTarget('line' in target ? inEditor(target) : target),
      isSet: addresses.length > 0,
    })),
    ...watchpoints.map(({ id, target, address }) => ({
      id,
      text: typeof target === 'string' ? target : `RAM[${target}]`,
      isSet: address !== undefined,
    })),
  ]
  if (chips.length === 0) return null
  return (
    <ul class="chips" aria-label="Breakpoints and watchpoints">
      {chips.map(({ id, text, isSet }) => (
        <li
          key={id}
          class={isSet ? '' : 'is-unset'}
          title={isSet ? undefined : 'The program has no code for this'}
        >
          <i class="dot" />
          {text}
          <IconButton
            icon="close"
            label={`Remove ${text}`}
            onClick={() => adjust(machine.remove([id]))}
          />
        </li>
      ))}
    </ul>
  )
}
