import { CompileError, diagnoseFile, OS_PREFIX, type ResolvedOptions, stemOf } from '@nandpack/core'
import { OS_SOURCES } from '@nandpack/os'
import { bundledClass } from './bundled-os.ts'
import type { FileCompiler, Unit } from './compile-file.ts'
import type { Input } from './input.ts'
import { osFolderUnread } from './problems.ts'
import type { TranslatorMode } from './translator/object.ts'
import { chooseUnit, classOf, sourceGroups } from './units.ts'

/** An OS's classes by name. A class is compiled only if it is asked for. */
export type OsClasses = Map<string, () => Unit>

export function osTexts(
  { os }: ResolvedOptions,
  osFiles: Record<string, string> | undefined,
): Record<string, string> {
  if (osFiles) return withBundledClasses(osFiles)
  if (os === 'bundled' || os === 'none') return os === 'none' ? {} : OS_SOURCES
  throw new CompileError([diagnoseFile(osFolderUnread(os), 'options')])
}

function withBundledClasses(osFiles: Record<string, string>): Record<string, string> {
  const present = new Set(Object.keys(osFiles).map(stemOf))
  const missing = Object.entries(OS_SOURCES).filter(([file]) => !present.has(stemOf(file)))
  return { ...Object.fromEntries(missing), ...osFiles }
}

export const isBundled = (unit: Unit): boolean => unit.isBundled === true

export function osClasses(
  { options, osFiles }: Input,
  mode: TranslatorMode,
  compileOne: FileCompiler,
): OsClasses {
  const texts = osTexts(options, osFiles)
  const make = (file: string): Unit => {
    const [name, text] = [OS_PREFIX + file, texts[file]]
    const isOurs = !Object.hasOwn(osFiles ?? {}, file)
    const compiled = isOurs ? bundledClass(file, mode) : compileOne(name, text, mode)
    return { name, text, compiled, isOs: true, isBundled: isOurs }
  }
  const groups = sourceGroups(Object.keys(texts))
  return new Map(
    groups.map((group) => [classOf(group), () => chooseUnit(group, options.prefer, make)]),
  )
}

/** A file is the class of its name, unless its language calls it `Main` whatever its name. */
function isClass({ name, compiled }: Unit): boolean {
  const { definitions } = compiled.object
  const isOfClass = (className: string): boolean =>
    definitions.some((definition) => definition.name?.startsWith(`${className}.`))
  return isOfClass(stemOf(name)) || !isOfClass('Main')
}

/**
 * Appends the classes that `wanted` and the units' calls need. A file of a class's name replaces
 * the whole class.
 */
export function addOsClasses(units: Unit[], os: OsClasses, wanted: string[]): void {
  const present = new Set(units.filter(isClass).map(({ name }) => stemOf(name)))
  const definitions = units.flatMap(({ compiled }) => compiled.object.definitions)
  const defined = new Set(definitions.map(({ name }) => name))
  const need = (name: string): void => {
    if (defined.has(name)) return
    const className = name.slice(0, Math.max(0, name.indexOf('.')))
    const unit = present.has(className) ? undefined : os.get(className)?.()
    if (!unit) return
    present.add(className)
    units.push(unit)
    definitions.push(...unit.compiled.object.definitions)
  }
  wanted.forEach(need)
  for (const { calls } of definitions) for (const { name } of calls) need(name)
}
