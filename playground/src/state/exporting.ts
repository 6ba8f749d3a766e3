import { type Options, stemOf } from '@nandpack/core'
import { strToU8, zipSync } from 'fflate'
import { nameOf, programId } from '../catalog/catalog.ts'
import { formatLink } from '../keeping/link.ts'
import { Refusal } from '../refusal.ts'
import { withWorker } from '../worker/connection.ts'
import { buildRequest } from './build.ts'
import { files, folder, options } from './workspace.ts'

const openName = (): string => nameOf(programId.value ?? '')

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** From the files as they are now, and never from the last good program that may be running. */
export async function downloadOutput(format: 'asm' | 'hack' | 'lst'): Promise<void> {
  const request = buildRequest.value
  if (!request) return
  const output = await withWorker(async ({ analyst }) => analyst.render(request, format))
  if ('refusal' in output) throw new Refusal(output.refusal)
  download(`${request.name}.${format}`, output.text)
}

export function downloadSources(): void {
  // A name can come from a link, and must not lead out of the folder that it is unpacked in.
  const plain = (name: string): string => name.replace(/[/\\]|^\.+$/g, '_')
  const entries = [...files.value].map(([name, text]) => [
    `${plain(openName())}/${plain(name)}`,
    strToU8(text),
  ])
  download(`${openName()}.zip`, zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>)
}

export async function shareLink(): Promise<string> {
  const { os } = options.value
  const usesOsFolder = os !== undefined && os !== 'bundled' && os !== 'none'
  // An OS folder cannot travel, but its classes can: a program's own class replaces ours.
  const osFiles = usesOsFolder ? classesNotReplaced(folder.value?.osFiles ?? {}) : {}
  const shared: Options = { ...options.value, os: usesOsFolder ? 'bundled' : os }
  const all = { ...osFiles, ...Object.fromEntries(files.value) }
  const link = await formatLink({ name: openName(), files: all, options: shared })
  return new URL(`#link=${link}`, location.href).href
}

function classesNotReplaced(osFiles: Record<string, string>): Record<string, string> {
  const own = new Set([...files.value.keys()].map(stemOf))
  return Object.fromEntries(Object.entries(osFiles).filter(([name]) => !own.has(stemOf(name))))
}
