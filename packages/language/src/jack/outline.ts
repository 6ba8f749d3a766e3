import { type Node, rangeOfNode, type Token, type VariableList } from '@nandpack/jack'
import type { Document } from '../document.ts'
import { plain } from '../ranges.ts'
import type { NameKind, OutlineItem } from '../types.ts'
import { classOf } from './tree.ts'

function itemOf(name: Token, kind: NameKind, node: Node, detail?: string): OutlineItem {
  return {
    name: name.text,
    kind,
    detail,
    range: rangeOfNode(node),
    nameRange: plain(name),
    children: [],
  }
}

const variablesOf = (list: VariableList): OutlineItem[] =>
  list.names.map((name) =>
    itemOf(name, list.first.kind === 'static' ? 'static' : 'field', list, list.type?.text),
  )

export function outline(document: Document): OutlineItem[] {
  const { tree, subroutines } = classOf(document)
  const children = [
    ...tree.variables.flatMap(variablesOf),
    ...subroutines.map(({ name, node, parameters }) => {
      const list = parameters.map(({ type, name }) => `${type} ${name}`).join(', ')
      return itemOf(name, node.kind, node, `${node.returnType?.text} (${list})`)
    }),
  ]
  return tree.name ? [{ ...itemOf(tree.name, 'class', tree), children }] : children
}
