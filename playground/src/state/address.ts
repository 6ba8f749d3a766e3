import { checksum } from '@nandpack/core'
import { batch, effect, signal } from '@preact/signals'
import { idsOnDisk, nameOf, programId, servedIds } from '../catalog/catalog.ts'
import { parseLink } from '../keeping/link.ts'
import { keepProgram } from './importing.ts'
import { attempt } from './notices.ts'
import { changeSettings, setting } from './settings.ts'
import { idsInBrowser, setOptions } from './workspace.ts'

const lastProgram = setting('lastProgram')
const isReadingLink = signal(false)
/** While this program is open the address stays as it came: a link is worth more than our id. */
let addressedId: string | undefined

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
  const { name, files, options } = await parseLink(link)
  const id = `link-${checksum(link)}:${name.replaceAll('/', ' ')}`
  addressedId = id
  batch(() => {
    if (!idsInBrowser.value.includes(id)) setOptions(id, options)
    keepProgram(id, files)
    programId.value = id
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
    if (id === addressedId) return
    addressedId = undefined
    const hash = `#program=${encodeURIComponent(id).replaceAll('%2F', '/').replaceAll('%3A', ':')}`
    // A link that could not be opened stays in the history, for a newer page to open.
    if (location.hash.startsWith('#link=')) history.pushState(null, '', hash)
    else history.replaceState(null, '', hash)
  })
}
