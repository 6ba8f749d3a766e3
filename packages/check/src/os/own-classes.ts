/** Which of the user's files are linked while one class is judged. */
import { type CompiledFile, compileFile, isSourceFile } from '@nandpack/compiler'
import { extensionOf, stemOf } from '@nandpack/core'
import { OS_INITS } from '@nandpack/harness'
import type { Files } from '../tool/tool.ts'
import { CONTRACTS, isInApi, isOsClass } from './contracts/index.ts'

export interface OwnClass {
  /** As the user has it. */
  file: string
  text: string
}

const classOf = (name: string): string => name.slice(0, name.indexOf('.'))

/** The name of the OS class that a file holds, whatever the file's letter case. */
export const osClassOf = (file: string): string | undefined =>
  isSourceFile(file)
    ? Object.keys(CONTRACTS).find((name) => name.toLowerCase() === stemOf(file).toLowerCase())
    : undefined

/** The user's `Math` goes by this name where it is linked only for functions that they added. */
export const OWN_MATH = 'YourMath'

export class OwnClasses {
  readonly #classes = new Map<string, OwnClass>()
  readonly #compiled = new Map<string, CompiledFile>()

  /** `X.jack` counts, and not an `X.vm` beside it, which may be old or the course's. */
  constructor(files: Files) {
    for (const [file, text] of Object.entries(files)) {
      const name = osClassOf(file) ?? stemOf(file)
      const isOutput = extensionOf(file) === '.vm' && this.#classes.has(name)
      if (isSourceFile(file) && name !== 'Main' && !isOutput)
        this.#classes.set(name, { file, text })
    }
  }

  get(name: string): OwnClass | undefined {
    return this.#classes.get(name)
  }

  /** The class's file name in a program. */
  fileOf(name: string): string {
    return name + extensionOf(this.get(name)?.file ?? '')
  }

  /** The class, and those in which it calls a function that the bundled OS need not have. */
  companionsOf(name: string): string[] {
    const names = new Set([name])
    for (const caller of names) {
      for (const callee of this.#calleesOf(caller)) {
        const isExtraInit = callee.endsWith('.init') && !OS_INITS.includes(callee)
        if ((isExtraInit || !isInApi(callee)) && this.get(classOf(callee)))
          names.add(classOf(callee))
      }
    }
    return [...names]
  }

  /**
   * A companion is linked whole, since what the user added depends on its state. `Math` has none to
   * share, so its added functions are linked beside the bundled class, and its faults stay out.
   * That takes a call of `YourMath.init`, so a program that starts by itself needs `wholeCompanions`.
   */
  filesFor(name: string, { wholeCompanions = false } = {}): Files {
    const companions = this.companionsOf(name)
    const setsMathAside = !wholeCompanions && name !== 'Math' && companions.includes('Math')
    const renamed = (text: string): string =>
      text
        .replace(/\b(class|function)(\s+)Math\b/g, `$1$2${OWN_MATH}`)
        .replace(/\bMath(?=\s*\.\s*(\w+))/g, (same, member) =>
          isInApi(`Math.${member}`) ? same : OWN_MATH,
        )
    const entries = companions.map((one) => {
      const [file, { text }] = [this.fileOf(one), this.get(one) as OwnClass]
      if (!setsMathAside) return [file, text]
      return [one === 'Math' ? OWN_MATH + extensionOf(file) : file, renamed(text)]
    })
    return Object.fromEntries(entries)
  }

  allFiles(): Files {
    return Object.fromEntries(
      [...this.#classes].map(([name, { text }]) => [this.fileOf(name), text]),
    )
  }

  /** Every class that compiles. */
  soundFiles(): Files {
    const files = Object.entries(this.allFiles())
    return Object.fromEntries(files.filter(([file]) => this.#compile(stemOf(file)).classInfo))
  }

  /**
   * The `init` functions that `Sys.init` has to call: not one that the user has left empty or calls
   * elsewhere, nor that of another's `Keyboard`, which has nothing to set up.
   */
  neededInits(): string[] {
    const others = [...this.#classes.keys()].filter((name) => name !== 'Sys' && isOsClass(name))
    const calledElsewhere = others.flatMap((name) => this.#calleesOf(name))
    return OS_INITS.filter((init) => {
      const info = this.get(classOf(init)) && this.#compile(classOf(init)).classInfo
      if (!info) return init !== 'Keyboard.init'
      const own = info.subroutines.find(({ name }) => name === init)
      // `function`, `push constant 0` and `return`.
      return own !== undefined && own.end - own.start > 3 && !calledElsewhere.includes(init)
    })
  }

  #calleesOf(name: string): string[] {
    return this.#compile(name).classInfo?.subroutines.flatMap(({ callees }) => callees) ?? []
  }

  #compile(name: string): CompiledFile {
    const compiled =
      this.#compiled.get(name) ??
      compileFile(this.fileOf(name), (this.get(name) as OwnClass).text, 'standard')
    this.#compiled.set(name, compiled)
    return compiled
  }
}
