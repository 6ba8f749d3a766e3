import { type InlinedCall, NONE } from '@nandpack/core'
import type { Range } from '../../ir/range.ts'
import type { FrameAccesses, Site } from '../analysis/frame-accesses.ts'
import { findCommand, isTiny, type VmFunction } from './functions.ts'

/** A command that gives an address in the registers or the stack. */
export interface FrameUse {
  command: number
  addresses: Range
}

interface Link {
  caller: VmFunction
  command: number
}

/** What attempts at optimising have shown of code that addresses the registers or the stack. */
export class FrameUsers {
  /** The procedures that do so. */
  readonly direct = new Set<string>()
  /** The callees that do it for them, such as `Memory.peek`. */
  readonly through = new Set<string>()
  accessed: Range[] = []
  readonly #functions: Map<string, VmFunction>
  readonly #uses = new Map<VmFunction, FrameUse>()
  /** Functions that were handed the address, and so are not the cause. */
  readonly #handed = new Set<VmFunction>()

  constructor(functions: Map<string, VmFunction>) {
    this.#functions = functions
  }

  /** Gives whether any of the accesses needs the book's frames. */
  add({ certain, straddling }: FrameAccesses, inlinedCalls: InlinedCall[]): boolean {
    this.accessed = [...this.accessed, ...straddling, ...certain.map(({ addresses }) => addresses)]
    for (const { path, addresses } of certain) {
      const [outermost, ...inner] = path.map((site) => this.#callChain(site, inlinedCalls))
      const chain = [...outermost, ...inner.flat()].map(({ caller }) => caller)
      this.direct.add(chain[0].name)
      for (const { name } of chain.slice(1)) this.through.add(name)

      // An inlined `peek` only has the address from its caller.
      const origin = outermost.findLastIndex(
        ({ caller }, depth) => depth === 0 || caller.argumentCount === 0 || !isTiny(caller),
      )
      for (const callee of chain.slice(origin + 1)) this.#handed.add(callee)
      const { caller, command } = outermost[origin]
      if (!this.#uses.has(caller)) this.#uses.set(caller, { command, addresses })
    }
    return certain.length > 0
  }

  /** For the user, who wants the place where the address comes from. */
  useBy(vmFunction: VmFunction): FrameUse | undefined {
    const isOnlyHanded = this.#handed.has(vmFunction) && vmFunction.argumentCount > 0
    return isOnlyHanded ? undefined : this.#uses.get(vmFunction)
  }

  /** The site's function and those that were inlined into it, each with its command on the way. */
  #callChain({ procedure, step }: Site, inlinedCalls: InlinedCall[]): Link[] {
    const nameAt = (at: number): string => (at === NONE ? procedure.name : inlinedCalls[at].callee)
    const functionAt = (at: number): VmFunction => this.#functions.get(nameAt(at)) as VmFunction
    const { inlinedCall, command } = step.source
    const chain = [{ caller: functionAt(inlinedCall), command }]
    for (let at = inlinedCall; at !== NONE; at = inlinedCalls[at].parent) {
      const { callee, line, parent } = inlinedCalls[at]
      const caller = functionAt(parent)
      chain.unshift({
        caller,
        command: findCommand(
          caller,
          (one) => one.line === line && one.op === 'call' && one.name === callee,
        ),
      })
    }
    return chain
  }
}
