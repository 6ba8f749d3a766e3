import {
  type Analyzer,
  CODE_EXTENSIONS,
  type CompileOptions,
  namesInUse,
  optionsFor,
  sourceGroups,
} from '@nandpack/compiler'
import { type Diagnostic, diagnosticsOf, extensionOf, isChipFile, OS_PREFIX } from '@nandpack/core'
import type { Document } from './document.ts'
import { isPrivateKey, type Mention } from './file-kind.ts'

export interface Found {
  document: Document
  mention: Mention
}

/** A folder's files at one moment, and the OS beside them. */
export class Folder {
  readonly documents: Map<string, Document>
  /** By name, such as `os/Math.jack`. */
  readonly os: Map<string, Document>
  /** The files that are compiled together. A `.vm` file beside its source is only a product. */
  readonly sources: Document[]
  readonly chips: Document[]
  readonly #analyzer: Analyzer
  readonly #strict: boolean | undefined
  #diagnostics?: Diagnostic[]

  constructor(
    documents: Map<string, Document>,
    os: Map<string, Document>,
    analyzer: Analyzer,
    options: CompileOptions,
  ) {
    this.documents = documents
    this.os = os
    this.chips = [...documents.values()].filter(({ name }) => isChipFile(name))
    this.#analyzer = analyzer
    this.#strict = options.strict
    const texts = textsOf([...documents.values()])
    const { underTest, prefer } = optionsFor(texts, options)
    this.sources = sourceGroups(namesInUse(texts, underTest)).map(
      (group) => documents.get(group[prefer === 'vm' ? group.length - 1 : 0]) as Document,
    )
  }

  get(name: string): Document | undefined {
    return this.documents.get(name) ?? this.os.get(name)
  }

  isOs({ name }: Document): boolean {
    return this.os.has(name)
  }

  /** The OS's file for a class, whether or not the folder has its own. */
  osClass(name: string): Document | undefined {
    return this.os.get(`${OS_PREFIX}${name}.jack`) ?? this.os.get(`${OS_PREFIX}${name}.vm`)
  }

  /** A build's. A file outside the program gets those that it would by itself. */
  diagnosticsOf(document: Document): Diagnostic[] {
    if (!CODE_EXTENSIONS.includes(extensionOf(document.name))) return []
    if (!this.sources.includes(document)) {
      return diagnosticsOf(document.reading.compiled, this.#strict)
    }
    // The name of a script tells which class a folder tests.
    const scripts = [...this.documents.values()].filter(({ name }) => extensionOf(name) === '.tst')
    this.#diagnostics ??= this.#analyzer.diagnose(textsOf([...this.sources, ...scripts]))
    return this.#diagnostics.filter(({ file }) => file === document.name)
  }

  /** The definition that a build would link, as seen from `from`. */
  definitionOf({ key, name }: Pick<Mention, 'key' | 'name'>, from: Document): Found | undefined {
    const [className] = name.split('.', 1)
    const isReplaced = this.sources.some((one) => one.className === className)
    const ofOs = isReplaced ? undefined : this.osClass(className)
    for (const document of isPrivateKey(key)
      ? [from]
      : [from, ...this.sources, ...this.chips, ofOs]) {
      const mention = document?.definitions.get(key)
      if (document && mention) return { document, mention }
    }
    return undefined
  }

  /** In the folder's files, and in `from`, which may be the OS's. */
  mentionsOf(key: string, from: Document): Found[] {
    const others = [...this.documents.values()].filter(
      (one) => this.sources.includes(one) || this.chips.includes(one) || one.kind?.filesNamed,
    )
    return [...new Set(isPrivateKey(key) ? [from] : [...others, from])].flatMap((document) =>
      document.mentions.filter((one) => one.key === key).map((mention) => ({ document, mention })),
    )
  }
}

const textsOf = (documents: Document[]): Record<string, string> =>
  Object.fromEntries(documents.map(({ name, source }) => [name, source.text]))
