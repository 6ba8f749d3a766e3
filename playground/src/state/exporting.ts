import { stemOf } from '@nandpack/core'
import { zipSync } from 'fflate'
import { nameOf, pathOf, programId } from '../catalog/catalog.ts'
import { formatLink } from '../keeping/link.ts'
import { resolvePath } from '../keeping/paths.ts'
import { bytesOf, filesOf, type ProgramFile } from '../keeping/program-files.ts'
import { Refusal } from '../refusal.ts'
import { withWorker } from '../worker/connection.ts'
import { buildRequest } from './build.ts'
import { records, unstoredIds } from './kept.ts'
import { letters, options, osFiles } from './options.ts'
import { draftInUse, files, programFiles } from './workspace.ts'

const openName = (): string => nameOf(programId.value ?? '')

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** From the files as they are now, and never from the last good program that may be running. */
export async function downloadOutput(format: 'asm' | 'hack' | 'lst' | 'html'): Promise<void> {
  const request = buildRequest.value
  if (!request) return
  const output = await withWorker(async ({ analyst }) =>
    analyst.render(request, format, { letters: letters.value }),
  )
  if ('refusal' in output) throw new Refusal(output.refusal)
  download(`${request.name}.${format}`, output.text)
}

/** A name can come from a link, and must not lead out of the folder that it is unpacked in. */
function pathInZip(folder: string, file: string): string {
  const name = file.replaceAll('\\', '_')
  return resolvePath(folder, name) ?? name.replace(/^.*\//s, '')
}

/** A file's other versions are numbered, so that a download holds all of the user's work. */
function zipEntries(folder: string, all: Map<string, ProgramFile>): [string, Uint8Array][] {
  return [...all].flatMap(([name, file]) => {
    const inUse = draftInUse(file)
    const others = file.drafts.filter(({ text }) => text !== inUse?.text)
    return [inUse, ...others].flatMap((draft, index): [string, Uint8Array][] => {
      const path = pathInZip(folder, name) + (index > 0 ? `.version-${index + 1}` : '')
      return draft?.text === null ? [] : [[path, bytesOf(file, draft)]]
    })
  })
}

function downloadZip(name: string, entries: [string, Uint8Array][]): void {
  download(`${name}.zip`, zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>)
}

const plain = (name: string): string => name.replace(/\\|^\.*$/g, '_')

export function downloadSources(): void {
  const ups = [...files.value.keys()].map((name) => name.split('../').length - 1)
  const names = pathOf(programId.value ?? '')
    .split('/')
    .slice(-1 - Math.max(0, ...ups))
  downloadZip(openName(), zipEntries(names.map(plain).join('/'), programFiles.value))
}

/** Every program that the browser has failed to store, whether it is open or not. */
export function downloadUnstored(): void {
  const entries = unstoredIds.value.flatMap((id) => {
    const all = id === programId.value ? programFiles.value : filesOf(id, records.value)
    return zipEntries(pathOf(id).split('/').map(plain).join('/'), all)
  })
  downloadZip('unsaved', entries)
}

export async function shareLink(): Promise<string> {
  // An OS folder cannot travel, but its classes can: a program's own class replaces ours.
  const os = osFiles.value ? 'bundled' : options.value.os
  const link = await formatLink({
    name: openName(),
    files: { ...classesNotReplaced(osFiles.value ?? {}), ...Object.fromEntries(files.value) },
    options: { ...options.value, os },
    letters: letters.value,
  })
  return new URL(`#link=${link}`, location.href).href
}

function classesNotReplaced(osFiles: Record<string, string>): Record<string, string> {
  const own = new Set([...files.value.keys()].map(stemOf))
  return Object.fromEntries(Object.entries(osFiles).filter(([name]) => !own.has(stemOf(name))))
}
