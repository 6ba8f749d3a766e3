import type { JSX } from 'preact'
import { nameOf, originOf, programId } from '../../catalog/catalog.ts'
import { addFilesFromDisk, deleteFile } from '../../state/editing.ts'
import { downloadOutput, downloadSources } from '../../state/exporting.ts'
import { attempt } from '../../state/notices.ts'
import { isReadOnly, openName } from '../../state/open-file.ts'
import {
  beginProgram,
  copyProgram,
  deleteProgram,
  deleteTree,
  discardAllEdits,
  isEditedLink,
  openFiles,
  treeOf,
} from '../../state/programs.ts'
import { naming } from '../../state/selection.ts'
import { isEditingSprite } from '../../state/sprite.ts'
import { pickFiles } from '../../state/user-files.ts'
import { files, idsInBrowser, openDrafts, programFiles } from '../../state/workspace.ts'
import { Menu, MenuItem } from '../Menu.tsx'

const open = (webkitdirectory: boolean): Promise<void> =>
  attempt(async () => openFiles(await pickFiles({ webkitdirectory, multiple: true })))

const askForName = (of: typeof naming.value) => (): void => {
  naming.value = of
}

function FileItems(): JSX.Element {
  const file = isReadOnly.value ? undefined : openName.value
  return (
    <>
      <MenuItem
        label="Add files to this program…"
        onClick={() => attempt(async () => addFilesFromDisk(await pickFiles({ multiple: true })))}
      />
      <MenuItem
        label="Draw a sprite…"
        onClick={() => {
          isEditingSprite.value = true
        }}
      />
      {file !== undefined && (
        <>
          <MenuItem label="Rename this file…" onClick={askForName('file')} />
          <MenuItem label="Delete this file" onClick={() => deleteFile(file)} />
        </>
      )}
    </>
  )
}

function ProgramItems(): JSX.Element {
  const id = programId.value ?? ''
  const isOnlyHere = idsInBrowser.value.includes(id)
  const hasBase = [...programFiles.value.values()].some(({ base }) => base)
  const tree = treeOf(id)
  return (
    <>
      {isOnlyHere ? (
        <MenuItem label="Rename this program…" onClick={askForName('program')} />
      ) : (
        files.value.size > 0 && <MenuItem label="Copy this program" onClick={copyProgram} />
      )}
      {originOf(id) === 'link' && isEditedLink(id) ? (
        <MenuItem label="Go back to the link's version" onClick={discardAllEdits} />
      ) : (
        hasBase &&
        openDrafts.value.length > 0 && (
          <MenuItem label="Discard all edits" onClick={discardAllEdits} />
        )
      )}
      {isOnlyHere && <MenuItem label="Delete this program" onClick={deleteProgram} />}
      {tree && (
        <MenuItem label={`Delete all of ${nameOf(tree)}`} onClick={() => deleteTree(tree)} />
      )}
    </>
  )
}

export function OpenMenu(): JSX.Element {
  return (
    <Menu label="File">
      <MenuItem label="New program" onClick={beginProgram} />
      <MenuItem label="Open a folder…" onClick={() => open(true)} />
      <MenuItem label="Open files…" onClick={() => open(false)} />
      <hr />
      <FileItems />
      <hr />
      <ProgramItems />
    </Menu>
  )
}

export function DownloadMenu(): JSX.Element {
  return (
    <Menu label="Download">
      <MenuItem label="Assembly (.asm)" onClick={() => attempt(() => downloadOutput('asm'))} />
      <MenuItem
        label="Machine code (.hack)"
        onClick={() => attempt(() => downloadOutput('hack'))}
      />
      <MenuItem label="Listing (.lst)" onClick={() => attempt(() => downloadOutput('lst'))} />
      <MenuItem
        label="Page that plays it (.html)"
        onClick={() => attempt(() => downloadOutput('html'))}
      />
      <MenuItem label="Source files (.zip)" onClick={downloadSources} />
    </Menu>
  )
}
