/** Whether the objects on the heap still mean to the new code what they meant to the old. */
import { type ClassInfo, type Program, quote, stemOf } from '@nandpack/core'
import { OS_INITS } from '../call/start-up.ts'
import { type Outline, Refusal } from './outline.ts'
import { sameOrRenamed } from './variables.ts'

const classesByFile = ({ classes = [], sourceMap }: Program): Map<string, ClassInfo> =>
  new Map(classes.map((info, file) => [stemOf(sourceMap.files[file]), info]))

export function checkHeap(before: Outline, after: Outline): void {
  const changedFields = (name: string): Refusal =>
    new Refusal(`the fields of ${quote(name)} changed, and its objects have the old layout`)
  const was = classesByFile(before.program)
  for (const [name, now] of classesByFile(after.program)) {
    const old = was.get(name)
    if (!old) continue
    if (old.fields && now.fields && !sameOrRenamed(old.fields, now.fields)) {
      throw changedFields(name)
    }
    if (name === 'Memory' && old.commands !== now.commands) {
      throw new Refusal('`Memory` changed, and the old allocator laid out the heap')
    }
  }
  for (const [name, outline] of after.functions) {
    const old = before.functions.get(name)
    if (!old && OS_INITS.includes(name)) throw new Refusal(`${quote(name)} is new, and has not run`)
    const [oldSize, size] = [old?.objectSize, outline.objectSize]
    if (oldSize !== undefined && size !== undefined && oldSize !== size) {
      throw changedFields(stemOf(outline.file))
    }
  }
}
