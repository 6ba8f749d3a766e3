import {
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { onTestFinished, TestRunner } from 'vitest'
import { isFolder, isListed } from '../../packages/builder/src/paths.ts'

const skip = (reason: string) => TestRunner.getCurrentTest()?.context.skip(reason)

/** Windows lets anyone link a folder by a junction, but a file only in Developer Mode. */
function makeLink(target: string, path: string) {
  try {
    symlinkSync(target, path, isFolder(resolve(dirname(path), target)) ? 'junction' : 'file')
  } catch (error) {
    if (!/^(EPERM|ENOTSUP)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
  if (!isListed(path)) skip('This account or disk cannot make such a link')
}

const isRefusedByWindows = (name: string) => /[<>:"|?*\p{Cc}]/u.test(name)

/** A temporary folder with these files in it. It goes when the test ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'nandpack-test-')))
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
  const path = (name = '') => join(root, name)
  const place = (name: string) => {
    if (process.platform === 'win32' && isRefusedByWindows(name)) skip('Windows has no such name')
    mkdirSync(dirname(path(name)), { recursive: true })
    return path(name)
  }
  const write = (name: string, text: string | Uint8Array) => writeFileSync(place(name), text)
  const link = (name: string, target: string) => makeLink(target, place(name))
  /** In one step, so that the link is never missing. */
  const relink = (name: string, target: string) => {
    link(`${name}.new`, target)
    renameSync(path(`${name}.new`), path(name))
  }
  const remove = (name: string) => rmSync(path(name), { recursive: true })
  for (const [name, text] of Object.entries(files)) write(name, text)
  return { root, path, write, link, relink, remove }
}

export type ScratchFolder = ReturnType<typeof scratchFolder>
