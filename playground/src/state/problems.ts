import { isChipFile, isError } from '@nandpack/core'
import { computed } from '@preact/signals'
import { verdicts } from './analysis.ts'
import { diagnostics } from './build.ts'

/** What the compiler has found, and what is wrong in the scripts themselves. Errors come first. */
export const problems = computed(() => {
  const inScripts = (verdicts.value ?? []).flatMap(({ script, diagnostics }) =>
    diagnostics.filter(({ file }) => file === script && !isChipFile(file)),
  )
  return [...diagnostics.value, ...inScripts].sort(
    (a, b) => Number(isError(b)) - Number(isError(a)),
  )
})
