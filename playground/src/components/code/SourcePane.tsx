import { isError } from '@nandpack/core'
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { originOf, pathOf, programId } from '../../catalog/catalog.ts'
import { mountEditor } from '../../editor/mount-editor.ts'
import { addFile, renameFile } from '../../state/editing.ts'
import { fileNames, isReadOnly, openName } from '../../state/open-file.ts'
import { problems } from '../../state/problems.ts'
import { chooseFile, naming } from '../../state/selection.ts'
import { changeSettings, hidesAssembly } from '../../state/settings.ts'
import { folder, isEdited, NOT_ON_DISK } from '../../state/workspace.ts'
import { EntryField } from '../EntryField.tsx'
import { IconButton } from '../Icon.tsx'
import { Message } from '../Message.tsx'
import { Tabs } from '../Tabs.tsx'
import { EditMenu } from './EditMenu.tsx'
import { FileFooter } from './FileFooter.tsx'

function badgeOf(name: string): JSX.Element | undefined {
  if (problems.value.some((problem) => problem.file === name && isError(problem))) {
    return <i class="dot is-bad" title="Has errors" />
  }
  return isEdited(name) ? <i class="dot" title="Edited here" /> : undefined
}

function Editor(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => mountEditor(parent.current as HTMLElement), [])
  return <div class="editor" ref={parent} />
}

function whyEmpty(): string {
  if (!folder.value) return 'Loading…'
  const id = programId.value ?? ''
  const unreadable = folder.value.diagnostics?.at(0)
  if (unreadable) {
    const { file, message, remedy = '' } = unreadable
    return `${pathOf(id)} cannot be read. ${file === 'folder' ? '' : `${file}: `}${message}. ${remedy}`
  }
  if (folder.value === NOT_ON_DISK && ['disk', 'example'].includes(originOf(id))) {
    return `${pathOf(id)} is no longer on disk, or has no code left. It opens again if it comes back.`
  }
  return 'This program has no files in this browser. Add one, or choose another program.'
}

const setNaming = (value: typeof naming.value) => (): void => {
  naming.value = value
}

function NameField(): JSX.Element {
  const open = openName.value ?? ''
  if (naming.value === 'file') {
    const rename = (name: string): void => renameFile(open, name)
    return (
      <EntryField
        key="rename"
        label="New name of the file"
        initial={open}
        onEnter={rename}
        onDone={setNaming(undefined)}
      />
    )
  }
  if (naming.value === 'new file') {
    return (
      <EntryField
        label="Name of the new file"
        placeholder="Name.jack"
        onEnter={addFile}
        onDone={setNaming(undefined)}
      />
    )
  }
  return (
    <IconButton
      icon="add"
      label="Add a file"
      disabled={!folder.value}
      onClick={setNaming('new file')}
    />
  )
}

export function SourcePane(): JSX.Element {
  const open = folder.value && openName.value
  const names = isReadOnly.value && open ? [...fileNames.value, open] : fileNames.value
  return (
    <section class="pane source-pane" aria-label="Source">
      <header>
        <Tabs label="Files" names={names} selected={open} onSelect={chooseFile} badgeOf={badgeOf} />
        <NameField />
        {open !== undefined && <EditMenu />}
        <IconButton
          icon="split"
          label={hidesAssembly.value ? 'Show the assembly' : 'Hide the assembly'}
          onClick={() => changeSettings({ hidesAssembly: !hidesAssembly.value })}
        />
      </header>
      {open === undefined ? (
        <p class="empty">
          <Message text={whyEmpty()} />
        </p>
      ) : (
        <Editor />
      )}
      {folder.value && <FileFooter file={open} />}
    </section>
  )
}
