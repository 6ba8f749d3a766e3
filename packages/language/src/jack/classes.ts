/** What the other files offer to Jack. */
import { isOsFile, type SubroutineKind, stemOf } from '@nandpack/core'
import type { Folder } from '../folder.ts'
import type { Signature } from '../types.ts'
import { signatureOf } from './describe.ts'
import { OS_API, OS_CLASSES } from './os-api.ts'

export interface Member {
  name: string
  /** VM code does not say. */
  kind?: SubroutineKind
  /** Whether it is one that only our OS has, or that only its start-up calls. */
  isInternal: boolean
  signature?(): Omit<Signature, 'active'>
}

export function classNames({ sources, os }: Folder): string[] {
  return [...new Set([...sources.map(({ className }) => className), ...[...os.keys()].map(stemOf)])]
}

export function membersOf(className: string, folder: Folder): Member[] {
  const own = folder.sources.find((one) => one.className === className)
  const ofOs = folder.osClass(className)
  // The course's OS is often in the folder as VM code, which says nothing of its functions.
  const document = [own, ofOs].find((one) => one?.reading.jack) ?? own ?? ofOs
  const { jack, module } = document?.reading ?? {}
  if (document && jack) {
    const isOurs = isOsFile(document.name) && OS_CLASSES.has(className)
    return jack.subroutines.map((subroutine) => ({
      name: subroutine.name.text,
      kind: subroutine.node.kind,
      isInternal: isOurs && !OS_API.has(subroutine.fullName),
      signature: () => signatureOf(jack, subroutine),
    }))
  }
  const prefix = `${className}.`
  return (module?.commands ?? []).flatMap((command) => {
    if (command.op !== 'function' || !command.name.startsWith(prefix)) return []
    const name = command.name.slice(prefix.length)
    return { name, isInternal: name.includes('$') }
  })
}

/** Those to offer after a dot. */
export function callableOn(className: string, isObject: boolean, folder: Folder): Member[] {
  return membersOf(className, folder).filter(
    ({ kind, isInternal }) => !isInternal && (!kind || (kind === 'method') === isObject),
  )
}
