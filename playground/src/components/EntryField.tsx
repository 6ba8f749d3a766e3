import type { JSX, TargetedKeyboardEvent } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Refusal } from '../refusal.ts'

interface EntryFieldProps {
  label: string
  placeholder?: string
  initial?: string
  /** Throws a `Refusal` to have its message shown at the field. */
  onEnter(text: string): void | Promise<void>
  /** For a field that is only there while it is in use. It then takes the focus. */
  onDone?(): void
}

export function EntryField({
  label,
  placeholder,
  initial,
  onEnter,
  onDone,
}: EntryFieldProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null)

  useLayoutEffect(() => {
    if (!onDone || !field.current) return
    field.current.value = initial ?? ''
    field.current.focus()
    field.current.select()
  }, [])

  async function press(event: TargetedKeyboardEvent<HTMLInputElement>): Promise<void> {
    const { key, currentTarget: input } = event
    if (key === 'Escape') onDone?.()
    if (key !== 'Enter' || input.value.trim() === '') return
    // The focus may move to the editor, where Enter would begin a new line.
    event.preventDefault()
    try {
      await onEnter(input.value.trim())
      input.value = ''
      onDone?.()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      input.setCustomValidity(error.message)
      input.reportValidity()
    }
  }

  return (
    <input
      ref={field}
      type="text"
      aria-label={label}
      placeholder={placeholder}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onKeyDown={press}
      onInput={({ currentTarget }) => currentTarget.setCustomValidity('')}
      onBlur={onDone}
    />
  )
}
