import { checksum } from '@nandpack/core'
import { batch, effect, signal } from '@preact/signals'
import { idsOnDisk, nameOf, programId, servedIds } from '../catalog/catalog.ts'
import { parseLink } from '../keeping/link.ts'
import { dropSavedDrafts } from './editing.ts'
import { attempt } from './notices.ts'
import { keepLinked } from './programs.ts'
import { changeSettings, setting } from './settings.ts'
import { idsInBrowser } from './workspace.ts'

const lastProgram = setting('lastProgram')
const isReadingLink = signal(false)
/**
 * While this program is open the address stays as it came. A link is worth more than our id, and
 * one that could not be opened may open in a newer page.
 */
let addressedId: string | undefined
let isLinkInAddress = false

function firstProgram(onDisk: string[]): string | undefined {
  const served = servedIds.value ?? []
  const candidates = served.length > 0 ? served : [...onDisk, ...idsInBrowser.value]
  return (
    candidates.find((id) => id === lastProgram.peek()) ??
    served[0] ??
    onDisk.find((id) => id.startsWith('example:Games/')) ??
    onDisk[0]
  )
}

async function openLink(link: string): Promise<void> {
  const shared = await parseLink(link)
  const id = `link-${checksum(link)}:${shared.name.replaceAll('/', ' ')}`
  batch(() => {
    keepLinked(id, shared)
    programId.value = id
    dropSavedDrafts()
  })
}

async function readAddress(): Promise<void> {
  const parameters = new URLSearchParams(location.hash.slice(1))
  const link = parameters.get('link')
  if (link === null) {
    programId.value = parameters.get('program') ?? programId.value
    return
  }
  isReadingLink.value = true
  await attempt(() => openLink(link))
  isLinkInAddress = true
  isReadingLink.value = false
}

/** Keeps the open program and the address in step. */
export function followAddress(): void {
  void readAddress()
  addEventListener('hashchange', readAddress)
  effect(() => {
    if (isReadingLink.value) return
    const id = programId.value
    if (id === undefined) {
      if (!idsOnDisk.value) return
      programId.value = firstProgram(idsOnDisk.value)
      return
    }
    document.title = `${nameOf(id)} · nandpack`
    changeSettings({ lastProgram: id })
    if (isLinkInAddress) addressedId = id
    isLinkInAddress = false
    if (id === addressedId) return
    addressedId = undefined
    const hash = `#program=${encodeURIComponent(id).replaceAll('%2F', '/').replaceAll('%3A', ':')}`
    if (location.hash.startsWith('#link=')) history.pushState(null, '', hash)
    else history.replaceState(null, '', hash)
  })
}
