import { pathToFileURL } from 'node:url'
import { onTestFinished } from 'vitest'
import manifest from '../../package.json'
import { workspace } from '../cli/bin.ts'
import { LspClient } from '../support/lsp-client.ts'
import { inRepository } from '../support/repository.ts'

/** A folder with these files, and the built server with an editor of these capabilities. */
export async function editor(files: Record<string, string>, capabilities = {}, ...flags: string[]) {
  const folder = workspace(files)
  const args = [inRepository(manifest.bin.nandpack), 'lsp', '--stdio', ...flags]
  const client = new LspClient(args, { cwd: folder.root, env: folder.env })
  onTestFinished(() => void client.child.kill())
  const { capabilities: offered } = await client.initialize(capabilities)
  const uri = (name: string) => pathToFileURL(folder.path(name)).href
  const open = (name: string, text = folder.read(name)) => client.open(uri(name), text)
  const codes = (name: string) => client.diagnostics.get(uri(name))?.map(({ code }) => code)
  return { ...folder, client, offered, uri, open, codes }
}

/** The protocol's position of the `|` in `marked`, a piece of `text`. */
export function positionIn(text: string, marked: string) {
  const start = text.indexOf(marked.replace('|', ''))
  if (start < 0) throw new Error(`The text has no ${marked}`)
  const lines = text.slice(0, start + marked.indexOf('|')).split(/\r\n|\r|\n/)
  return { line: lines.length - 1, character: lines[lines.length - 1].length }
}
