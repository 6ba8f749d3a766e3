import { ENTRY } from '@nandpack/core'
import type { Start } from '../../link/plan.ts'
import { idleLoopsOf } from './final-loops.ts'
import type { VmFunction } from './functions.ts'
import { analyzeSharedRegisters, POINTERS, type SharedRegisters } from './shared-registers.ts'

/** Past this, a frame would crowd the cells that all frames share. */
const LARGEST_FIXED_FRAME = 200
/** Analysis takes time in proportion to a function's commands times its variables and loops. */
const LARGEST_ANALYSIS = 2_000_000
/** In commands, with all that it calls. */
const LARGEST_TINY = 40

/** Which functions are left as the translator made them. */
export interface BookFrames {
  /** These have no other form, and neither have their callers. */
  only: Set<VmFunction>
  /** Those, and the ones that such a caller enters with the book's frame while others need not. */
  all: Set<VmFunction>
  registers: SharedRegisters
}

/** The functions that were found to address the registers or the stack. */
export interface FrameUsers {
  direct: Set<string>
  /** The callees that do it for them, such as `Memory.peek`. */
  through: Set<string>
}

export function chooseBookFrames(
  functions: Map<string, VmFunction>,
  start: Start,
  { direct, through }: FrameUsers,
): BookFrames {
  const only = new Set<VmFunction>()
  const shortchanged = new Set<VmFunction>()
  for (const current of functions.values()) {
    if (isIrregular(current) || direct.has(current.name)) only.add(current)
    for (const { name, count } of current.linked.definition.calls) {
      const callee = functions.get(name)
      if (!callee || count >= callee.argumentCount) continue
      // The missing arguments are the words of the frame.
      only.add(current)
      shortchanged.add(callee)
    }
  }
  const entry = functions.get(ENTRY) as VmFunction
  // Its frame can be shown at a final loop only if we know where that frame is.
  const hidesFrame = entry.loops > 0 && (entry.callers.size > 0 || !idleLoopsOf(entry))
  if (hidesFrame || entry.argumentCount > 0 || start !== 'call') only.add(entry)
  for (const current of only) for (const caller of current.callers) only.add(caller)

  const all = new Set(only)
  for (;;) {
    const registers = analyzeSharedRegisters(functions, (one) => all.has(one))
    const { size } = all
    for (const caller of all) {
      for (const callee of caller.callees) {
        // We do not follow what such a caller passes, so we keep the callees that a pointer into
        // the frames plainly reaches: tiny ones like `peek`, and those that inherit `this` or `that`.
        const inherits = ((registers.get(callee) as Int32Array)[0] & POINTERS) !== 0
        if (isTiny(callee) || inherits || shortchanged.has(callee) || through.has(callee.name))
          all.add(callee)
      }
    }
    if (all.size === size) return { only, all, registers }
  }
}

function isTiny(root: VmFunction): boolean {
  const reached = new Set([root])
  let commands = 0
  for (const { start, end, loops, callees } of reached) {
    commands += end - start
    if (loops > 0 || commands > LARGEST_TINY) return false
    for (const callee of callees) reached.add(callee)
  }
  return true
}

function isIrregular({ flow, locals, argumentCount, loops, start, end }: VmFunction): boolean {
  const deepest = flow.depths.reduce<number>((most, depth) => Math.max(most, depth ?? 0), 0)
  const words = locals + argumentCount + deepest
  const isHuge = words > LARGEST_FIXED_FRAME || (words + loops) * (end - start) > LARGEST_ANALYSIS
  return flow.varies || flow.overlapsStack || isHuge
}
