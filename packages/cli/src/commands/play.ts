import { spawn } from 'node:child_process'
import { resolve } from 'node:path'
import { counted, quote } from '@nandpack/core'
import { UsageError } from '../errors.ts'
import type { Invocation } from '../invocation.ts'
import { readPage } from '../play/page.ts'
import { ServedPrograms } from '../play/served-programs.ts'
import { serve } from '../play/server.ts'
import { requirePaths } from '../programs.ts'
import { colors, errorColors, print, printError, printJson, showPath } from '../terminal.ts'

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' }

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 0xffff) return Number(text)
  throw new UsageError(`--port must be a number from 0 to 65535, not ${quote(text)}`)
}

function openBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
    .on('error', () => printError('No browser could be opened. Go to the address yourself.'))
    .unref()
}

export default async function play({ paths, flags, options }: Invocation): Promise<boolean> {
  requirePaths(paths)
  const port = flags.port === undefined ? undefined : parsePort(flags.port)
  const root = resolve(paths[0] ?? '.')
  const programs = new ServedPrograms(root, options)
  const url = await serve(readPage(), programs, port)
  programs.watch()

  const { length } = programs.ids
  if (flags.json) {
    printJson({ url, programs: length })
  } else {
    const found = length > 0 ? counted(length, 'program') : 'No programs yet'
    print(`${found} in ${showPath(root)}. The playground is at ${colors.cyan(url)}`)
    printError(errorColors.dim('Saves reach the page at once. Ctrl-C stops.'))
  }
  if (flags.open) openBrowser(url)
  return true
}
