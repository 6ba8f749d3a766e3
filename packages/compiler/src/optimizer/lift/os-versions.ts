/**
 * The bundled OS has a second version of some functions, with `ForSpeed` after the name, that spends
 * ROM to save cycles. It has the same result and makes the same writes in the same order. Nothing
 * calls it by its own name, so only `speed` links it, in place of the first.
 */
import type { Linked, Plan } from '../../link/plan.ts'

const SUFFIX = 'ForSpeed'
/** The definitions that the program reaches, by the names that they are called by. */
export type Versions = Map<string, Linked>

export const plainVersions = ({ kept }: Plan): Versions =>
  new Map(kept.map((linked) => [linked.definition.name as string, linked]))

export function speedVersions(plan: Plan): Versions {
  const { functions, units } = plan
  const versions: Versions = new Map()
  const add = (name: string): void => {
    const [plain, fast] = [functions.get(name), functions.get(name + SUFFIX)]
    if (!plain || versions.has(name)) return
    const isTaken = fast?.file === plain.file && units[plain.file].isBundled
    versions.set(name, isTaken ? fast : plain)
  }
  for (const name of plainVersions(plan).keys()) add(name)
  for (const { definition } of versions.values()) for (const { name } of definition.calls) add(name)
  return versions
}
