import { computed, type ReadonlySignal } from '@preact/signals'

/** A computed that keeps its last value while the parts of the new one are the same. */
export function steady<Value>(
  compute: () => Value,
  partsOf: (value: Value) => unknown[],
): ReadonlySignal<Value> {
  let last: { value: Value; parts: unknown[] } | undefined
  return computed(() => {
    const value = compute()
    const parts = partsOf(value)
    const isSame =
      parts.length === last?.parts.length && last.parts.every((part, at) => part === parts[at])
    if (!last || !isSame) last = { value, parts }
    return last.value
  })
}
