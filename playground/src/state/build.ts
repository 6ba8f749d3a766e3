import type { Diagnostic, Program } from '@nandpack/core'
import { isLoadedFromElsewhere } from '@nandpack/scripts'
import { batch, computed, effect, signal } from '@preact/signals'
import { nameOf, programId } from '../catalog/catalog.ts'
import type { BuildRequest } from '../worker/build.ts'
import { choices } from './choices.ts'
import { machine, refreshView } from './machine.ts'
import { notify } from './notices.ts'
import { hasOwnOptions, options, osFiles } from './options.ts'
import { ownChips } from './own-chips.ts'
import { checkMemory } from './settings.ts'
import { files, folder, openDrafts } from './workspace.ts'

/** A pause in typing this long starts a build. A save on disk starts one at once. */
const TYPING_MS = 250

export interface Loaded {
  request: BuildRequest
  program: Program
}

/** The last good build of the open program, which is what the machine has. */
export const loaded = signal<Loaded | undefined>(undefined)
/** Those of the last build, good or not. */
export const diagnostics = signal<Diagnostic[]>([])
/** The last request that has had its answer, good or not. */
export const answered = signal<BuildRequest | undefined>(undefined)

const isUntouched = computed(() => openDrafts.value.length === 0 && hasOwnOptions.value)

export const buildRequest = computed((): BuildRequest | undefined => {
  const id = programId.value
  if (id === undefined || !folder.value) return undefined
  const { program, diagnostics: unreadable } = folder.value
  const texts = [...files.value]
  return {
    id,
    name: nameOf(id),
    files: Object.fromEntries(texts.filter(([name]) => !isLoadedFromElsewhere(name))),
    elsewhere: Object.fromEntries(texts.filter(([name]) => isLoadedFromElsewhere(name))),
    options: options.value,
    osFiles: osFiles.value,
    checkMemory: checkMemory.value,
    chips: ownChips.value,
    unreadable,
    program: isUntouched.value ? program : undefined,
  }
})

let isBuilding = false
let typing: ReturnType<typeof setTimeout> | undefined

/** One build at a time, and then the latest, so that the last save wins and none queue up. */
async function build(): Promise<void> {
  const request = buildRequest.peek()
  if (isBuilding || !request || request === answered.peek()) return
  isBuilding = true
  const result = await machine.load(request, choices.peek().points).finally(() => {
    isBuilding = false
  })
  if (request.id === programId.peek()) {
    batch(() => {
      answered.value = request
      diagnostics.value = result.diagnostics
      if (result.loaded) loaded.value = { request, ...result.loaded }
    })
    void refreshView()
  }
  if (typing === undefined) await build()
}

export function followBuilds(): void {
  effect(() => {
    programId.value
    loaded.value = undefined
    answered.value = undefined
    diagnostics.value = []
  })

  let last: BuildRequest | undefined
  let lastFolder: unknown
  effect(() => {
    const request = buildRequest.value
    // What was said of the program as it stood may no longer be true.
    if (last) notify(undefined)
    const wasTyped =
      request?.id === last?.id && folder.peek() === lastFolder && request?.options === last?.options
    last = request
    lastFolder = folder.peek()
    clearTimeout(typing)
    typing = undefined
    if (!wasTyped) return void build()
    typing = setTimeout(() => {
      typing = undefined
      void build()
    }, TYPING_MS)
  })
}
