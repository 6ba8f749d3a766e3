import { components, isCycle } from '@nandpack/core'
import { type Call, callsOf, type Procedure } from '../../ir/procedure.ts'

/** The procedures that the roots reach, and who calls whom. */
export class CallGraph {
  /** Callees come before their callers, and a group is procedures that call one another. */
  readonly groups: Procedure[][]
  readonly procedures: Procedure[]
  /**
   * Procedures that never return and that their own callees may enter again, as `Sys.error` can be
   * through the code that prints. No frame has to outlive such a call, so it is not recursion.
   */
  readonly restarting = new Set<Procedure>()
  readonly #callers = new Map<Procedure, Call[]>()
  readonly #recursiveGroups = new Map<Procedure, Procedure[]>()

  constructor(roots: Procedure[]) {
    const callees = new Map<Procedure, Procedure[]>()
    for (const root of roots) this.#callers.set(root, [])
    for (const procedure of this.#callers.keys()) {
      const calls = callsOf(procedure)
      callees.set(procedure, [...new Set(calls.map(({ callee }) => callee))])
      for (const call of calls) {
        if (!this.#callers.get(call.callee)?.push(call)) this.#callers.set(call.callee, [call])
      }
    }
    const all = [...this.#callers.keys()]
    const calleesOf = (procedure: Procedure): Procedure[] => callees.get(procedure) as Procedure[]
    for (const group of components(all, calleesOf)) {
      // Where none returns, saving costs only the return addresses, which keep a call stack whole.
      if (group.every(({ neverReturns }) => neverReturns)) continue
      for (const member of group) if (member.neverReturns) this.restarting.add(member)
    }
    const awaited = (procedure: Procedure): Procedure[] =>
      calleesOf(procedure).filter((callee) => !this.restarting.has(callee))
    this.groups = components(all, awaited)
    this.procedures = this.groups.flat()
    for (const group of this.groups) {
      if (isCycle(group, awaited))
        for (const member of group) this.#recursiveGroups.set(member, group)
    }
  }

  callsTo(procedure: Procedure): Call[] {
    return this.#callers.get(procedure) ?? []
  }

  isRecursive(procedure: Procedure): boolean {
    return this.#recursiveGroups.has(procedure)
  }

  /** Whether the call can come back into `caller` before it returns. */
  reenters(caller: Procedure, { callee }: Call): boolean {
    const group = this.#recursiveGroups.get(caller)
    return group !== undefined && group === this.#recursiveGroups.get(callee)
  }
}
