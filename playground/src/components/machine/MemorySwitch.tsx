import type { JSX } from 'preact'
import { loaded } from '../../state/build.ts'
import { changeSettings, checkMemory } from '../../state/settings.ts'
import { canCheckMemory } from '../../worker/can-check-memory.ts'

export function MemorySwitch(): JSX.Element {
  const program = loaded.value?.program
  const isPossible = !program || canCheckMemory(program)
  const title = isPossible
    ? 'Restart, stop at mistakes with the heap, and list leaks'
    : 'Memory can be checked only in Jack or VM code, built in none or standard'
  return (
    <label class="check" title={title}>
      <input
        type="checkbox"
        disabled={!isPossible}
        checked={isPossible && checkMemory.value === true}
        onChange={({ currentTarget }) => changeSettings({ checkMemory: currentTarget.checked })}
      />
      Check memory
    </label>
  )
}
