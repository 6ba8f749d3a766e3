/**
 * The strongly connected components among `nodes`, each after all those that it leads to (Tarjan).
 * It keeps its own stack, because graphs can be deeper than JavaScript's.
 */
export function components<Node>(nodes: Node[], successorsOf: (node: Node) => Node[]): Node[][] {
  const UNSEEN = -1
  const DONE = Number.POSITIVE_INFINITY
  const lowest = new Map(nodes.map((node) => [node, UNSEEN]))
  const found: Node[][] = []
  const open: Node[] = []
  const path: { node: Node; index: number; successors: Node[]; next: number }[] = []
  const enter = (node: Node): void => {
    lowest.set(node, open.length)
    path.push({ node, index: open.length, successors: successorsOf(node), next: 0 })
    open.push(node)
  }
  for (const root of nodes) {
    if (lowest.get(root) === UNSEEN) enter(root)
    while (path.length > 0) {
      const top = path[path.length - 1]
      const own = lowest.get(top.node) as number
      if (top.next < top.successors.length) {
        const successor = top.successors[top.next]
        const reached = lowest.get(successor) ?? DONE
        if (reached === UNSEEN) {
          enter(successor)
        } else {
          lowest.set(top.node, Math.min(own, reached))
          top.next++
        }
        continue
      }
      path.pop()
      if (own < top.index) continue
      const component = open.splice(top.index)
      for (const node of component) lowest.set(node, DONE)
      found.push(component)
    }
  }
  return found
}

export function isCycle<Node>(component: Node[], successorsOf: (node: Node) => Node[]): boolean {
  return component.length > 1 || successorsOf(component[0]).includes(component[0])
}
