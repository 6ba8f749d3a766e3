import { isError } from '@nandpack/core'
import type { JSX } from 'preact'
import { originOf, programId } from '../../catalog/catalog.ts'
import type { ProgramFile } from '../../keeping/program-files.ts'
import { diagnostics, loaded } from '../../state/build.ts'
import { checked } from '../../state/check.ts'
import { checksumOfBase, deleteFile, draftsInUse, keepMine } from '../../state/editing.ts'
import { keep } from '../../state/kept.ts'
import { naming } from '../../state/selection.ts'
import { changeUndoably } from '../../state/undo.ts'
import {
  draftInUse,
  files,
  folder,
  NOT_ON_DISK,
  preferDraft,
  programFiles,
} from '../../state/workspace.ts'
import { Message } from '../Message.tsx'
import { Banner } from '../Notices.tsx'
import { SourceLink } from '../SourceLink.tsx'

/** Shows each of the versions that tabs have made, in turn. */
function Versions({ file }: { file: ProgramFile }): JSX.Element {
  const versions = [...new Map(file.drafts.map((draft) => [draft.text, draft])).values()]
  const shown = versions.findIndex(({ text }) => text === draftInUse(file)?.text)
  const others = file.drafts.filter((draft) => !draftsInUse(file).includes(draft))
  const discardOthers = (): void => {
    const text = versions.length > 2 ? 'The other versions are' : 'The other version is'
    changeUndoably(`${text} discarded.`, [], others)
  }
  return (
    <Banner
      text={`Another tab has a different version of this file. This is ${shown + 1} of ${versions.length}.`}
      actions={[
        {
          label: versions.length > 2 ? 'Show the next' : 'Show the other',
          perform: () => preferDraft(versions[(shown + 1) % versions.length]),
        },
        { label: 'Keep only this', perform: discardOthers },
      ]}
    />
  )
}

/** Where the file's text comes from, and the choices if there is more than one version of it. */
function Origin({ name }: { name: string }): JSX.Element | null {
  const file = programFiles.value.get(name)
  if (!file) {
    const text =
      name === checked.value?.file
        ? 'The file that was checked. It is not part of the program.'
        : 'A class of the OS. To replace it, add one of the same name.'
    return <Banner tone="info" text={text} />
  }
  if (draftsInUse(file).length < file.drafts.length) return <Versions file={file} />
  const draft = draftInUse(file)
  const isOnDisk = file.base !== undefined && folder.value !== NOT_ON_DISK
  const discard = (): void =>
    changeUndoably(`Your edits to ${name} are discarded.`, [], file.drafts)
  if (draft && isOnDisk && draft.base !== checksumOfBase(file)) {
    const actions = [
      { label: 'Keep mine', perform: () => keepMine(file) },
      { label: 'Use the one on disk', perform: discard },
    ]
    return (
      <Banner text="This file has changed on disk. Your edits are what runs." actions={actions} />
    )
  }
  if (draft && file.base) {
    const isLink = originOf(programId.value ?? '') === 'link'
    const text = isLink ? 'Edited since it came in the link.' : 'Edited in this browser.'
    return (
      <Banner tone="info" text={text} actions={[{ label: 'Discard edits', perform: discard }]} />
    )
  }
  if (isOnDisk) return null
  const rename = (): void => {
    naming.value = 'file'
  }
  const actions = [
    { label: 'Rename', perform: rename },
    { label: 'Delete file', perform: () => deleteFile(name) },
  ]
  return <Banner tone="info" text="Kept in this browser only." actions={actions} />
}

/** Files that the disk or the link still has, and that the page leaves out. */
function Deleted(): JSX.Element | null {
  const isOwnCopy = originOf(programId.value ?? '') === 'local'
  const deleted = [...programFiles.value].filter(
    ([name, { base, drafts }]) =>
      !files.value.has(name) && ((base && !isOwnCopy) || drafts.some(({ text }) => text !== null)),
  )
  if (deleted.length === 0) return null
  const deletions = deleted.flatMap(([, file]) => draftsInUse(file))
  return (
    <Banner
      tone="info"
      text={`Deleted in this browser: ${deleted.map(([name]) => name).join(', ')}.`}
      actions={[{ label: 'Restore', perform: () => keep([], deletions) }]}
    />
  )
}

export function FileFooter({ file }: { file: string | undefined }): JSX.Element {
  const error = diagnostics.value.find(isError)
  return (
    <footer>
      {error && file !== undefined && (
        <div class="banner error" role="alert">
          <p>
            <SourceLink at={error} /> <Message text={error.message} />.
            {loaded.value && ' The machine keeps the last good program.'}
          </p>
        </div>
      )}
      <Deleted />
      {file !== undefined && <Origin key={file} name={file} />}
    </footer>
  )
}
