import { type Position, Reporter, stemOf } from '@nandpack/core'
import {
  analyzeChip,
  BUILT_INS,
  type ChipSyntax,
  formatPins,
  type Name,
  type PartSyntax,
  type Pin,
  parseChip,
} from '@nandpack/hdl'
import type { Document } from './document.ts'
import { type FileKind, type Mention, privateKey } from './file-kind.ts'
import type { Folder } from './folder.ts'
import { compare, plain, touches } from './ranges.ts'
import type { Completion, Finding, Hover, NameKind, Signature } from './types.ts'

interface Pins {
  inputs: Pin[]
  outputs: Pin[]
}

const CONSTANTS = ['true', 'false']
const syntaxes = new WeakMap<Document, ChipSyntax>()

function syntaxOf(document: Document): ChipSyntax {
  const { source } = document
  const syntax = syntaxes.get(document) ?? parseChip(source.text, new Reporter(source))
  syntaxes.set(document, syntax)
  return syntax
}

function ownPins(document: Document): Pins {
  const { inputs, outputs } = syntaxOf(document)
  const pinsOf = (list: ChipSyntax['inputs']): Pin[] =>
    list.map(({ name, width }) => ({ name: name.text, width }))
  return { inputs: pinsOf(inputs), outputs: pinsOf(outputs) }
}

/** Every chip that a part may be, by name. The folder's hide the built-in ones. */
function chipsIn({ chips }: Folder): Map<string, Pins> {
  const own = chips.map((document): [string, Pins] => [stemOf(document.name), ownPins(document)])
  return new Map([...BUILT_INS, ...own])
}

const heading = (name: string, { inputs, outputs }: Pins): string =>
  `${name}: IN ${formatPins(inputs)}; OUT ${formatPins(outputs)};`

const chipKey = (name: string): string => `chip ${name}`
const pinKey = (chip: string, pin: string): string => `pin ${chip}.${pin}`

function mentions(document: Document): Mention[] {
  const { name: chip, inputs, outputs, parts } = syntaxOf(document)
  const found: Mention[] = []
  const add = (name: Name, key: string, kind: NameKind, isDefinition = false): void =>
    void found.push({
      ...plain(name),
      key,
      name: name.text,
      kind,
      isDefinition,
      isNested: kind !== 'class',
    })
  const own = chip?.text ?? ''
  if (chip) add(chip, chipKey(own), 'class', true)
  const pins = new Set([...inputs, ...outputs].map(({ name }) => name.text))
  for (const { name } of [...inputs, ...outputs]) add(name, pinKey(own, name.text), 'field', true)
  const drivers = driversOf(parts)
  for (const { name: part, connections } of parts) {
    add(part, chipKey(part.text), 'class')
    for (const { pin, signal } of connections) {
      add(pin.name, pinKey(part.text, pin.name.text), 'field')
      if (!signal || CONSTANTS.includes(signal.name.text)) continue
      const { name } = signal
      if (pins.has(name.text)) add(name, pinKey(own, name.text), 'field')
      else
        add(name, privateKey(document.name, name.text), 'variable', drivers.get(name.text) === name)
    }
  }
  return found
}

/**
 * Where each internal pin is driven, as far as this file tells: at an output of one of the course's
 * chips, or else where a part of the user's own first has it.
 */
function driversOf(parts: PartSyntax[]): Map<string, Name> {
  const drivers = new Map<string, Name>()
  for (const { name, connections } of parts) {
    const outputs = BUILT_INS.get(name.text)?.outputs
    for (const { pin, signal } of connections) {
      const isDriven = outputs?.some((output) => output.name === pin.name.text)
      if (signal && (isDriven ?? !drivers.has(signal.name.text)))
        drivers.set(signal.name.text, signal.name)
    }
  }
  return drivers
}

function findings({ name }: Document, { chips }: Folder): Finding[] {
  const files = Object.fromEntries(chips.map((chip) => [chip.name, chip.source.text]))
  return analyzeChip(files, name).diagnostics.filter(({ file }) => file === name)
}

/** The part whose brackets the cursor is in, and its text from there up to the cursor. */
function partAt(document: Document, at: Position): [part: PartSyntax, typed: string] | undefined {
  const part = syntaxOf(document).parts.findLast(({ name }) => compare(name, at) < 0)
  if (!part || touches(part.name, at)) return undefined
  const lines = document.source.text.split('\n').slice(part.line - 1, at.line)
  lines[lines.length - 1] = lines[lines.length - 1].slice(0, at.column - 1)
  const text = lines
    .join('\n')
    .slice(part.column - 1)
    .replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '')
  const typed = /^[^()]*\(([^();]*)$/.exec(text)?.[1]
  return typed === undefined ? undefined : [part, typed]
}

function completions(document: Document, at: Position, folder: Folder): Completion[] {
  const { partsKeyword } = syntaxOf(document)
  if (!partsKeyword || compare(at, partsKeyword) <= 0) return []
  const chips = chipsIn(folder)
  const [part, typed = ''] = partAt(document, at) ?? []
  if (!part) {
    chips.delete(stemOf(document.name))
    return [...chips].map(([label, pins]) => ({
      label,
      kind: 'class',
      detail: heading(label, pins),
    }))
  }
  const { inputs = [], outputs = [] } = chips.get(part.name.text) ?? {}
  const offer = (pins: Pin[], role: string): Completion[] =>
    pins.map((pin) => ({ label: pin.name, kind: 'field', detail: `${role} ${formatPins([pin])}` }))
  const pin = /([^\s,[=]+)[^,=]*=[^,]*$/.exec(typed)?.[1]
  if (pin === undefined) return [...offer(inputs, 'IN'), ...offer(outputs, 'OUT')]

  const own = ownPins(document)
  const wires = document.mentions.filter((one) => one.kind === 'variable' && !touches(one, at))
  const internal = [...new Set(wires.map(({ name }) => name))].map(
    (label): Completion => ({ label, kind: 'variable' }),
  )
  if (outputs.some(({ name }) => name === pin)) return [...offer(own.outputs, 'OUT'), ...internal]
  const constants = CONSTANTS.map((label): Completion => ({ label, kind: 'keyword' }))
  return [...offer(own.inputs, 'IN'), ...internal, ...constants]
}

function signature(document: Document, at: Position, folder: Folder): Signature | undefined {
  const [part, typed = ''] = partAt(document, at) ?? []
  const pins = part && chipsIn(folder).get(part.name.text)
  if (!pins) return undefined
  const all = [...pins.inputs, ...pins.outputs]
  let start = part.name.text.length + 1
  const parameters = all.map((pin): [number, number] => {
    const end = start + formatPins([pin]).length
    const span: [number, number] = [start, end]
    start = end + ', '.length
    return span
  })
  const current = /([^\s,[=]*)[^,]*$/.exec(typed.slice(typed.lastIndexOf(',') + 1).trim())?.[1]
  const active = all.findIndex(({ name }) => name === current)
  const label = `${part.name.text}(${formatPins(all)})`
  return { label, parameters, active: active < 0 ? all.length : active }
}

function shown(text: string, documentation?: string): Omit<Hover, 'range'> {
  return { code: [{ language: 'hdl', text }], documentation }
}

function describe(document: Document, { kind, name }: Mention): Omit<Hover, 'range'> | undefined {
  const pins = ownPins(document)
  if (kind === 'class') return shown(heading(name, pins))
  const [input, output] = [pins.inputs, pins.outputs].map((list) =>
    list.find((pin) => pin.name === name),
  )
  const pin = input ?? output
  return pin && shown(`${input ? 'IN' : 'OUT'} ${formatPins([pin])}`)
}

function describeBuiltIn({ kind, name }: Mention): Omit<Hover, 'range'> | undefined {
  const pins = kind === 'class' ? BUILT_INS.get(name) : undefined
  return pins && shown(heading(name, pins), 'Built in: the folder has no file for it.')
}

export const CHIP: FileKind = {
  mentions,
  findings,
  completions,
  signature,
  describe,
  describeBuiltIn,
}
