import { extensionOf, isOsFile, OS_PREFIX, type Program, sourceFile } from '@nandpack/core'
import type { Command } from '@nandpack/vm'

/** How often each line and function of one source file ran. It is plain data. */
export interface FileCoverage {
  path: string
  lines: Record<number, number>
  functions: [name: string, line: number, calls: number][]
}

/** Where on disk a program's sources are. */
export type Whereabouts = Pick<Program, 'files' | 'folder' | 'osFolder'>

/** Adds up what machines have run. While it is started, every machine counts for it. */
export class Coverage {
  readonly #files = new Map<string, FileCoverage>()
  readonly #pending = new Set<() => void>()

  /** Asks for `hand` to be called before the next report, to add the counts that it holds. */
  expect(hand: () => void): void {
    this.#pending.add(hand)
  }

  /** `counts` says how often each command ran. A line has run as often as its busiest command. */
  addCommands(path: string, commands: Command[], counts: ArrayLike<number>): void {
    const file: FileCoverage = { path, lines: {}, functions: [] }
    const isVmCode = extensionOf(path) === '.vm'
    for (const [index, command] of commands.entries()) {
      // In Jack a `goto` stands for a closing brace, which a `return` before it would leave unrun.
      if (command.op === 'label' || (command.op === 'goto' && !isVmCode)) continue
      file.lines[command.line] = Math.max(file.lines[command.line] ?? 0, counts[index])
      if (command.op === 'function')
        file.functions.push([command.name, command.line, counts[index]])
    }
    this.add(file)
  }

  add({ path, lines, functions }: FileCoverage): void {
    const sum = this.#files.get(path) ?? { path, lines: {}, functions: [] }
    this.#files.set(path, sum)
    for (const [line, count] of Object.entries(lines)) {
      sum.lines[Number(line)] = (sum.lines[Number(line)] ?? 0) + count
    }
    for (const [name, line, calls] of functions) {
      const known = sum.functions.find(([other]) => other === name)
      if (known) known[2] += calls
      else sum.functions.push([name, line, calls])
    }
  }

  report(): FileCoverage[] {
    for (const hand of this.#pending) hand()
    this.#pending.clear()
    return [...this.#files.values()]
  }
}

// A test runner may load the library twice, and the copies would not share a variable.
const STARTED = Symbol.for('nandpack.coverage')

export function startCoverage(): Coverage {
  const coverage = new Coverage()
  Reflect.set(globalThis, STARTED, coverage)
  return coverage
}

export const startedCoverage = (): Coverage | undefined => Reflect.get(globalThis, STARTED)

/** The path of a file that ran, if it is the user's. The bundled OS has none. */
export function pathOf(where: Whereabouts, name: string, text: string): string | undefined {
  const { files, folder, osFolder } = where
  if (Object.hasOwn(files, name)) {
    // A script may have loaded a file of the same name from elsewhere.
    const isSame = files[name] === text || sourceFile(name, files[name]).text === text
    return folder && isSame ? `${folder}/${name}` : undefined
  }
  return osFolder && isOsFile(name) ? `${osFolder}/${name.slice(OS_PREFIX.length)}` : undefined
}
