import { TOOL_KINDS } from '@nandpack/check'
import { extensionOf } from '@nandpack/core'
import { UsageError } from '../errors.ts'
import type { Invocation } from '../invocation.ts'

export default async function check(invocation: Invocation): Promise<boolean> {
  const { paths, flags } = invocation
  const kinds = TOOL_KINDS.filter((kind) => flags[kind] !== undefined)
  if (kinds.length > 1) throw new UsageError(`Give --${kinds[0]} or --${kinds[1]}, not both`)
  // Beside a translation, `--os` only says where the program's OS comes from.
  const isWritten =
    paths.length === 2 && (flags.os === undefined || extensionOf(paths[1]) === '.asm')
  if (kinds.length === 0 && isWritten) {
    if (flags.watch) throw new UsageError('--watch needs your tool, as in --translator CMD')
    return (await import('../check/written.ts')).checkWritten(invocation)
  }
  if (kinds.length === 0 && flags.os === undefined) {
    const tools = TOOL_KINDS.map((kind) => `--${kind} CMD`).join(', ')
    throw new UsageError(`Expected ${tools}, --os DIR, or DIR FILE.asm`)
  }
  const { checkWork } = await import('../check/work.ts')
  return checkWork(kinds[0] ?? 'os', invocation)
}
