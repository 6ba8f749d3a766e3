import { type Dirent, readdirSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { statOf } from '../paths.ts'
import { type FolderEvents, identityOf } from './folder-events.ts'

/**
 * What a read depends on. Note each before reading it, so that no write falls between the two.
 * Paths are absolute, need not exist, and may lead through links.
 */
export interface Inputs {
  /** The contents of a file. */
  file(path: string): void
  /** Which of the wanted entries are directly in a folder. */
  folder(path: string, isWanted: (entry: Dirent) => boolean): void
}

/** An input as it stood at one moment. */
interface Stamp {
  text: string
  /** A file's bytes, or a folder's wanted entries. */
  size: number
}

export class Input {
  readonly #look: () => Stamp
  readonly #noted: Stamp

  constructor(look: () => Stamp) {
    this.#look = look
    this.#noted = look()
  }

  hasChanged(): boolean {
    return this.#look().text !== this.#noted.text
  }

  hasEmptied(): boolean {
    return this.#noted.size > 0 && this.#look().size === 0
  }
}

function stampOfFile(path: string): Stamp {
  const stats = statOf(path)
  if (!stats) return { text: '', size: 0 }
  const { dev, ino, size, mtimeMs, ctimeMs } = stats
  return { text: `${dev} ${ino} ${size} ${mtimeMs} ${ctimeMs}`, size }
}

function stampOfFolder(path: string, isWanted: (entry: Dirent) => boolean): Stamp {
  try {
    const entries = readdirSync(path, { withFileTypes: true }).filter(isWanted)
    const names = entries.map(({ name }) => name)
    return { text: [identityOf(path), ...names].join('/'), size: names.length }
  } catch {
    return { text: '', size: 0 }
  }
}

interface Folder {
  fileNames: Set<string>
  listings: Input[]
  stop: () => void
}

/** Told of an event that may concern the inputs. Finding out whether it does may read the disk. */
type OnEvent = (isRelevant: () => boolean) => void

/** The inputs of one read, and the events of their folders. */
export class NotedInputs implements Inputs {
  readonly all: Input[] = []
  readonly #folders = new Map<string, Folder>()
  readonly #events: FolderEvents
  readonly #onEvent: OnEvent

  constructor(events: FolderEvents, onEvent: OnEvent) {
    this.#events = events
    this.#onEvent = onEvent
  }

  file(path: string): void {
    this.#listenTo(dirname(path)).fileNames.add(basename(path))
    this.all.push(new Input(() => stampOfFile(path)))
  }

  folder(path: string, isWanted: (entry: Dirent) => boolean): void {
    const { listings } = this.#listenTo(path)
    const listing = new Input(() => stampOfFolder(path, isWanted))
    listings.push(listing)
    this.all.push(listing)
  }

  stopListening(): void {
    for (const { stop } of this.#folders.values()) stop()
  }

  #listenTo(path: string): Folder {
    const folder: Folder = this.#folders.get(path) ?? {
      fileNames: new Set(),
      listings: [],
      stop: this.#events.listen(path, (name, isRename) => {
        // A stamp can miss the second of two quick writes, so a file's own events always count.
        if (name === undefined || folder.fileNames.has(name)) this.#onEvent(() => true)
        else if (isRename) this.#onEvent(() => folder.listings.some((one) => one.hasChanged()))
      }),
    }
    this.#folders.set(path, folder)
    return folder
  }
}
