import {
  byCodePoint,
  diagnoseFile,
  extensionOf,
  isError,
  type Options,
  stemOf,
} from '@nandpack/core'
import { type Command, formatCommand, type VmModule } from '@nandpack/vm'
import { moduleOf, type Unit } from './compile-file.ts'
import { isSourceFile } from './file-kinds.ts'
import { readModule } from './front-ends.ts'
import { unusedVm } from './problems.ts'

export type UnitMaker = (name: string) => Unit

const isVm = (name: string): boolean => extensionOf(name) === '.vm'

/** A folder's source files in order, grouped so that `X.jack` is with the `X.vm` beside it. */
export function sourceGroups(names: string[]): string[][] {
  const groups: string[][] = []
  const unpaired = new Map<string, string[]>()
  for (const name of names.filter(isSourceFile).sort(byCodePoint)) {
    const key = name.slice(0, -extensionOf(name).length)
    const group = unpaired.get(key)
    if (group && isVm(group[0]) !== isVm(name)) {
      group[isVm(name) ? 'push' : 'unshift'](name)
      unpaired.delete(key)
    } else {
      groups.push([name])
      unpaired.set(key, groups[groups.length - 1])
    }
  }
  return groups
}

export const classOf = (group: string[]): string => stemOf(group[0])

/** The one file of a group that the program is built from. */
export function chooseUnit(group: string[], prefer: Options['prefer'], make: UnitMaker): Unit {
  const [first, vm] = group
  if (vm !== undefined && prefer === 'vm') return make(vm)
  const unit = make(first)
  const hasErrors = unit.compiled.diagnostics.some(({ severity }) => severity === 'error')
  if (vm === undefined || prefer || hasErrors) return unit
  if (haveSameCommands(moduleOf(unit), moduleOf(make(vm)))) return unit
  const diagnostics = [...unit.compiled.diagnostics, diagnoseFile(unusedVm(first, vm), vm)]
  return { ...unit, compiled: { ...unit.compiled, diagnostics } }
}

/** Of the files named, each `X.vm` that is not what the `X.jack` beside it compiles to. */
export function differingVmFiles(names: string[], files: Record<string, string>): string[] {
  const read = (name: string): VmModule => readModule(name, files[name])
  return sourceGroups(names).flatMap(([source, vm]) =>
    vm === undefined || haveSameCommands(read(source), read(vm)) ? [] : vm,
  )
}

export function haveSameCommands(left: VmModule, right: VmModule): boolean {
  const hasErrors = [left, right].some(({ diagnostics }) => diagnostics.some(isError))
  return !hasErrors && canonicalText(left) === canonicalText(right)
}

const canonicalTexts = new WeakMap<VmModule, string>()

/** Labels are numbered, because each version of the course's compiler names them differently. */
function canonicalText(module: VmModule): string {
  let text = canonicalTexts.get(module)
  if (text === undefined) {
    const numbers = new Map<string, number>()
    const canonical = (command: Command): string => {
      if (command.op === 'function') numbers.clear()
      if (!('label' in command)) return formatCommand(command)
      if (!numbers.has(command.label)) numbers.set(command.label, numbers.size)
      return `${command.op} ${numbers.get(command.label)}`
    }
    text = module.commands.map(canonical).join('\n')
    canonicalTexts.set(module, text)
  }
  return text
}
