import { type Block, copyOf, type Step } from './procedure.ts'

/** Copies of the blocks, which lead to one another. Edges to other blocks stay as they are. */
export function copyBlocks(
  blocks: Iterable<Block>,
  copy: <Kind extends Step>(step: Kind) => Kind = copyOf,
): Map<Block, Block> {
  const copies = new Map<Block, Block>()
  for (const block of blocks) {
    copies.set(block, { statements: block.statements.map(copy), exit: copy(block.exit) })
  }
  for (const { exit } of copies.values()) {
    exit.successors = exit.successors.map((successor) => copies.get(successor) ?? successor)
  }
  return copies
}

export function redirect(blocks: Iterable<Block>, from: Block, to: Block): void {
  for (const { exit } of blocks) {
    exit.successors = exit.successors.map((successor) => (successor === from ? to : successor))
  }
}
