import { copyBlocks } from '../ir/copy.ts'
import { callsOf, type Procedure } from '../ir/procedure.ts'

/** Gives a function that copies a procedure with all that it calls, each of them only once. */
export function procedureCopier(): (procedure: Procedure) => Procedure {
  const copies = new Map<Procedure, Procedure>()
  const unlinked: Procedure[] = []
  const copyOne = (original: Procedure): Procedure => {
    let copy = copies.get(original)
    if (!copy) {
      const parameters = original.parameters.map((parameter) => ({ ...parameter }))
      const blocks = copyBlocks(original.blocks)
      for (const [{ label }, block] of blocks) block.label = label
      copy = { ...original, parameters, blocks: [...blocks.values()] }
      copies.set(original, copy)
      unlinked.push(copy)
    }
    return copy
  }
  return (procedure) => {
    const copy = copyOne(procedure)
    for (let next = unlinked.pop(); next; next = unlinked.pop()) {
      for (const call of callsOf(next)) call.callee = copyOne(call.callee)
    }
    return copy
  }
}
