import { isProgramPath, programsOfTree } from '@nandpack/builder/portable'
import { MAX_FILE_SIZE, quote } from '@nandpack/core'
import { batch } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'
import { Refusal } from '../refusal.ts'
import { addDrafts, drafts } from './drafts.ts'
import { type OpenedFile, textOf } from './user-files.ts'

const MAX_OPENED_FILES = 1000

const NEW_PROGRAM = `class Main {
    function void main() {
        do Output.printString("Hello, Hack!");
        return;
    }
}
`

/** Keeps files as drafts. Those that the program has already are left as they are. */
export function keepProgram(program: string, files: Record<string, string>): void {
  const kept = new Set(
    drafts.value.filter((draft) => draft.program === program).map(({ file }) => file),
  )
  const added = Object.entries(files).filter(([file]) => !kept.has(file))
  addDrafts(added.map(([file, text]) => ({ program, file, text, base: null })))
}

/** Under a name of its own, so that an earlier copy and the edits to it stay. */
function addProgram(path: string, files: Record<string, string>): string {
  const taken = new Set(drafts.value.map((draft) => draft.program))
  let id = `local:${path}`
  for (let copy = 2; taken.has(id); copy++) id = `local:${path}-${copy}`
  keepProgram(id, files)
  return id
}

export function beginProgram(): void {
  batch(() => {
    programId.value = addProgram('Untitled', { 'Main.jack': NEW_PROGRAM })
  })
}

/** Opens the programs that the files make, as the command line would find them. Throws `Refusal`. */
export async function openFiles(opened: OpenedFile[]): Promise<void> {
  const wanted = opened.filter(([path]) => isProgramPath(path))
  if (wanted.length > MAX_OPENED_FILES) {
    throw new Refusal(
      `That is over the limit of ${MAX_OPENED_FILES} files. Open one program's folder.`,
    )
  }
  const texts: [path: string, text: string][] = []
  let total = 0
  for (const [path, file] of wanted) {
    total += file.size
    if (total > MAX_FILE_SIZE) {
      throw new Refusal(
        `With ${quote(path)}, that is over the limit of ${MAX_FILE_SIZE / 2 ** 20} MB.`,
      )
    }
    texts.push([path, await textOf([path, file])])
  }
  const programs = programsOfTree(texts)
  if (programs.length === 0)
    throw new Refusal('There is no .vm, .jack, .nut, .asm or .hack file in that.')
  batch(() => {
    programId.value = programs.map(({ name, files }) => addProgram(name, files))[0]
  })
}
