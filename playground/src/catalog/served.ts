import { fromBase64 } from '@exodus/bytes/base64.js'
import { effect, signal } from '@preact/signals'
import { delivered, type Folder, programId, servedChips, servedIds } from './catalog.ts'

export const isDisconnected = signal(false)

function parseFolder(json: string): Folder {
  const { base64 = {}, ...folder } = JSON.parse(json)
  const bytes = Object.entries<string>(base64).map(
    ([name, data]) => [name, fromBase64(data)] as const,
  )
  return { ...folder, bytes: new Map(bytes) }
}

/** Follows the folders of `nandpack play`, which announces itself with a `meta` element. */
export function followServedFolders(): void {
  const address = document.querySelector<HTMLMetaElement>('meta[name=nandpack-programs]')?.content
  if (!address) {
    servedIds.value = []
    return
  }
  const isHidden = signal(document.hidden)
  document.addEventListener('visibilitychange', () => {
    isHidden.value = document.hidden
  })

  let last: string | undefined
  effect(() => {
    // A browser allows six connections to a server, so a tab that is out of sight gives its own up.
    if (isHidden.value) return
    const id = programId.value ?? ''
    const events = new EventSource(`${address}?${new URLSearchParams({ open: id })}`)
    events.addEventListener('list', ({ data }) => {
      if (data !== JSON.stringify(servedIds.peek())) servedIds.value = JSON.parse(data)
      isDisconnected.value = false
    })
    events.addEventListener('folder', ({ data }) => {
      // Each connection begins with the folder, and an unchanged one must not restart the machine.
      if (data !== last || delivered.peek()?.id !== id)
        delivered.value = { id, folder: parseFolder(data) }
      last = data
    })
    events.addEventListener('chips', ({ data }) => {
      servedChips.value = JSON.parse(data)
    })
    events.addEventListener('error', () => {
      isDisconnected.value = true
    })
    return () => events.close()
  })
}
