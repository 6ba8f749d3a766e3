import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { showsChips } from '../state/chips.ts'
import { attempt } from '../state/notices.ts'
import { openFiles } from '../state/programs.ts'
import { hidesAssembly } from '../state/settings.ts'
import { isPicture, openPicture } from '../state/sprite.ts'
import { droppedFiles } from '../state/user-files.ts'
import { ChipPane } from './chips/ChipPane.tsx'
import { WaveformPane } from './chips/WaveformPane.tsx'
import { AssemblyPane } from './code/AssemblyPane.tsx'
import { SourcePane } from './code/SourcePane.tsx'
import { Divider, paneSizes } from './Divider.tsx'
import { Header } from './header/Header.tsx'
import { MachinePane } from './machine/MachinePane.tsx'
import { RamPane } from './machine/RamPane.tsx'
import { StackPane } from './machine/StackPane.tsx'
import { Notices, Toasts } from './Notices.tsx'
import { ResultsPane } from './results/ResultsPane.tsx'
import { SpriteEditor } from './sprite/SpriteEditor.tsx'

export function Page(): JSX.Element {
  const isChips = showsChips.value
  return (
    <>
      <Header />
      <Notices />
      <main class={isChips ? 'shows-chips' : undefined} style={paneSizes()}>
        <div class="code-side">
          <SourcePane />
          {!isChips && !hidesAssembly.value && <AssemblyPane />}
          <ResultsPane />
          {!isChips && <RamPane />}
          {!isChips && <Divider of="assemblyWidth" />}
          <Divider of="resultsHeight" />
        </div>
        <Divider of="machineWidth" />
        <div class="machine-side">
          {isChips ? <ChipPane /> : <MachinePane />}
          {isChips ? <WaveformPane /> : <StackPane />}
        </div>
      </main>
      <Toasts />
      <SpriteEditor />
      <DropZone />
    </>
  )
}

function DropZone(): JSX.Element | null {
  const isOver = useSignal(false)
  useEffect(() => {
    const show = ({ dataTransfer }: DragEvent): void => {
      isOver.value = dataTransfer?.types.includes('Files') === true
    }
    addEventListener('dragenter', show)
    return () => removeEventListener('dragenter', show)
  }, [])

  function hide(): void {
    isOver.value = false
  }

  function drop(event: DragEvent): void {
    event.preventDefault()
    hide()
    const dropped = droppedFiles(event.dataTransfer as DataTransfer)
    void attempt(async () => {
      const files = await dropped
      const pictures = files.map(([, file]) => file).filter(isPicture)
      await (pictures[0] && pictures.length === files.length
        ? openPicture(pictures[0])
        : openFiles(files))
    })
  }

  if (!isOver.value) return null
  return (
    <section
      class="drop-zone"
      aria-label="Drop zone"
      onDragOver={(event) => event.preventDefault()}
      onDragLeave={hide}
      onDrop={drop}
    >
      Drop a folder, files or a zip to open them, or a picture to make a sprite
    </section>
  )
}
