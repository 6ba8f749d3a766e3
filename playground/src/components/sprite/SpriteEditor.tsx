import { SCREEN_HEIGHT, SCREEN_WIDTH } from '@nandpack/core'
import { spriteToJack } from '@nandpack/game'
import { isJackName } from '@nandpack/jack'
import { useComputed, useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Refusal } from '../../refusal.ts'
import { addFile } from '../../state/editing.ts'
import {
  clear,
  earlierSprites,
  INKS,
  invert,
  isEditingSprite,
  openPicture,
  resize,
  sprite,
  spriteName,
  undoChange,
} from '../../state/sprite.ts'
import { pickFiles } from '../../state/user-files.ts'
import { IconButton } from '../Icon.tsx'
import { Message } from '../Message.tsx'
import { Select } from '../Select.tsx'
import { SpriteGrid } from './SpriteGrid.tsx'

const PENS = Object.entries(INKS).map(([name, ink]): [string, string] => [ink, name])

export const SpriteEditor = (): JSX.Element | null => (isEditingSprite.value ? <Dialog /> : null)

function close(): void {
  isEditingSprite.value = false
}

function Dialog(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  const pen = useSignal(INKS.Black)
  /** The page's own notices would lie behind the dialog. */
  const message = useSignal('')
  const code = useComputed(() => spriteToJack(sprite.value))
  const [width, height] = [sprite.value[0].length, sprite.value.length]
  useLayoutEffect(() => dialog.current?.showModal(), [])

  async function attempt(action: () => Promise<void> | void): Promise<void> {
    message.value = ''
    try {
      await action()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      message.value = error.message
    }
  }

  async function pick(): Promise<void> {
    const [picked] = await pickFiles({ accept: 'image/*' })
    if (picked) await openPicture(picked[1])
  }

  function drop(event: DragEvent): void {
    event.preventDefault()
    const file = event.dataTransfer?.files[0]
    if (file) void attempt(() => openPicture(file))
  }

  async function copy(): Promise<void> {
    await navigator.clipboard
      .writeText(code.value)
      .catch(() => Promise.reject(new Refusal('The browser refuses. Select the text and copy it.')))
    message.value = 'Copied.'
  }

  function addClass(): void {
    const name = spriteName.value.trim()
    if (!isJackName(name)) throw new Refusal('Give the class a name such as Ship.')
    addFile(`${name}.jack`, `class ${name} {\n${code.value.replace(/^(?=.)/gm, '    ')}}\n`)
    close()
  }

  return (
    <dialog
      ref={dialog}
      class="sprite-editor"
      aria-label="Sprite"
      onClose={close}
      onDragEnter={(event) => event.stopPropagation()}
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <header>
        <h2>Sprite</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </header>
      <div class="tools">
        <Size
          label="Width"
          size={width}
          most={SCREEN_WIDTH}
          onChange={(to) => resize(to, height)}
        />
        <Size
          label="Height"
          size={height}
          most={SCREEN_HEIGHT}
          onChange={(to) => resize(width, to)}
        />
        <Select
          label="Pen"
          value={pen.value}
          choices={PENS}
          onChange={(ink) => {
            pen.value = ink
          }}
        />
        <button type="button" disabled={earlierSprites.value.length === 0} onClick={undoChange}>
          Undo
        </button>
        <button type="button" onClick={invert}>
          Invert
        </button>
        <button type="button" onClick={clear}>
          Clear
        </button>
        <button type="button" onClick={() => attempt(pick)}>
          Open a picture…
        </button>
      </div>
      <div class="sides">
        <SpriteGrid pen={pen.value} />
        <textarea readOnly wrap="off" aria-label="Jack function" value={code.value} />
      </div>
      <div class="tools">
        <p role="status">
          <Message text={message.value} />
        </p>
        {navigator.clipboard && (
          <button type="button" onClick={() => attempt(copy)}>
            Copy the function
          </button>
        )}
        <label class="check">
          Class
          <input
            type="text"
            value={spriteName.value}
            onInput={({ currentTarget }) => {
              spriteName.value = currentTarget.value
            }}
          />
        </label>
        <button type="button" onClick={() => attempt(addClass)}>
          Add to the program
        </button>
      </div>
    </dialog>
  )
}

interface SizeProps {
  label: string
  size: number
  most: number
  onChange(size: number): void
}

function Size({ label, size, most, onChange }: SizeProps): JSX.Element {
  return (
    <label class="check">
      {label}
      <input
        type="number"
        min={1}
        max={most}
        value={size}
        onChange={({ currentTarget }) => onChange(currentTarget.valueAsNumber || size)}
      />
    </label>
  )
}
