import { isSourceFile } from '@nandpack/compiler'
import { MAX_FILE_SIZE, quote } from '@nandpack/core'
import { computed, signal } from '@preact/signals'
import { Refusal } from '../refusal.ts'
import type { Analyst } from '../worker/analyst.ts'
import type { BuildRequest } from '../worker/build.ts'
import { withWorker } from '../worker/connection.ts'
import { buildRequest } from './build.ts'
import { pickFiles, textOf } from './user-files.ts'

interface Checked {
  request: BuildRequest
  /** The name under which the editor shows the assembly. */
  file: string
  name: string
  text: string
  /** Missing while the check runs. */
  result?: ReturnType<Analyst['check']>
  /** The assembly of the command that goes wrong. */
  excerpt?: string
}

const last = signal<Checked | undefined>(undefined)

/** A verdict goes when the files that it was about change. */
export const checked = computed(() =>
  last.value?.request === buildRequest.value ? last.value : undefined,
)

/** Assembly alone is no translation of anything. */
export const canCheck = computed(() =>
  Object.keys(buildRequest.value?.files ?? {}).some(isSourceFile),
)

/** Throws `Refusal`. */
export async function checkAssembly(name: string, text: string): Promise<void> {
  const request = buildRequest.value
  if (!request) return
  const file = request.files[name] === text ? name : `checked/${name}`
  const started = { request, file, name, text }
  last.value = started
  try {
    const result = await withWorker(async ({ analyst }) => analyst.check(request, file, text))
    const excerpt = ('excerpt' in result && result.excerpt) || undefined
    if (last.value === started) last.value = { ...started, result, excerpt }
  } finally {
    if (last.value === started) last.value = undefined
  }
}

export async function checkPickedFile(): Promise<void> {
  const [[name, file]] = await pickFiles({ accept: '.asm' })
  if (file.size > MAX_FILE_SIZE) {
    throw new Refusal(`${quote(name)} is over the limit of ${MAX_FILE_SIZE / 2 ** 20} MB.`)
  }
  await checkAssembly(name, await textOf([name, file]))
}
