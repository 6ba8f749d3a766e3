/**
 * Chooses the functions that keep the book's frame: arguments, saved pointers and locals on the
 * stack. Their code is the translator's, as in `standard`.
 */
import { ENTRY } from '@nandpack/core'
import type { Start } from '../../link/plan.ts'
import { OBSTACLES, type Obstacle } from '../../problems.ts'
import { idleLoopsOf } from './final-loops.ts'
import type { FrameUsers } from './frame-users.ts'
import { findCommand, isTiny, type VmFunction } from './functions.ts'
import { analyzeSharedRegisters, POINTERS, type SharedRegisters } from './shared-registers.ts'

/** Past this, a frame would crowd the cells that all frames share. */
const LARGEST_FIXED_FRAME = 200
/** Analysis takes time in proportion to a function's commands times its variables and loops. */
const LARGEST_ANALYSIS = 2_000_000

/** Why a function cannot be optimised, and at which of its file's commands. */
export interface Cause {
  obstacle: Obstacle
  command: number
}

export interface BookFrames {
  /** The functions that are the reason for the rest. */
  causes: Map<VmFunction, Cause>
  /** Those and their callers, and callees that are optimised only for their other callers. */
  all: Set<VmFunction>
  registers: SharedRegisters
}

export function chooseBookFrames(
  functions: Map<string, VmFunction>,
  start: Start,
  frameUsers: FrameUsers,
): BookFrames {
  const causes = new Map<VmFunction, Cause>()
  const all = new Set<VmFunction>()
  /** These take words of their caller's frame for the arguments that they are not passed. */
  const missingArguments = new Set<VmFunction>()
  for (const current of functions.values()) {
    let cause = irregularityOf(current)
    for (const { name, count } of current.linked.definition.calls) {
      const callee = functions.get(name)
      if (!callee || count >= callee.argumentCount) continue
      missingArguments.add(callee)
      cause ??= {
        obstacle: OBSTACLES.tooFewArguments(name, count, callee.argumentCount),
        command: findCommand(
          current,
          (one) => one.op === 'call' && one.name === name && one.count === count,
        ),
      }
    }
    if (cause || frameUsers.direct.has(current.name)) all.add(current)
    const use = frameUsers.useBy(current)
    cause ??= use && { obstacle: OBSTACLES.addressesFrames(use.addresses), command: use.command }
    if (cause) causes.set(current, cause)
  }
  const entry = functions.get(ENTRY) as VmFunction
  const causeInEntry = causes.get(entry) ?? irregularityOfEntry(entry, start)
  if (causeInEntry) {
    causes.set(entry, causeInEntry)
    all.add(entry)
  }
  for (const current of all) for (const caller of current.callers) all.add(caller)

  for (;;) {
    const registers = analyzeSharedRegisters(functions, (one) => all.has(one))
    const { size } = all
    for (const caller of all) {
      for (const callee of caller.callees) {
        // We do not follow what such a caller passes, so we keep the callees that a pointer into
        // the frames plainly reaches: tiny ones like `peek`, and those that inherit `this` or `that`.
        const inherits = ((registers.get(callee) as Int32Array)[0] & POINTERS) !== 0
        const seesFrame = missingArguments.has(callee) || frameUsers.through.has(callee.name)
        if (isTiny(callee) || inherits || seesFrame) all.add(callee)
      }
    }
    if (all.size === size) return { causes, all, registers }
  }
}

function irregularityOf(vmFunction: VmFunction): Cause | undefined {
  const { flow, locals, argumentCount, loops, start, end } = vmFunction
  const deepest = flow.depths.reduce<number>((most, depth) => Math.max(most, depth ?? 0), 0)
  const words = locals + argumentCount + deepest
  const because = (obstacle: Obstacle): Cause => ({ obstacle, command: start })
  if (flow.varies) return because(OBSTACLES.varyingDepth())
  if (flow.overlapsStack) return because(OBSTACLES.overlapsStack())
  if (words > LARGEST_FIXED_FRAME) return because(OBSTACLES.largeFrame(words, LARGEST_FIXED_FRAME))
  if ((words + loops) * (end - start) > LARGEST_ANALYSIS) return because(OBSTACLES.longFunction())
  return undefined
}

function irregularityOfEntry(entry: VmFunction, start: Start): Cause | undefined {
  const because = (obstacle: Obstacle): Cause => ({ obstacle, command: entry.start })
  if (start !== 'call') return because(OBSTACLES.entryWithoutFrame(start))
  if (entry.argumentCount > 0) return because(OBSTACLES.entryWithArguments())
  if (entry.loops === 0) return undefined
  // Its frame can be written out at a final loop only if we know where that frame is.
  if (entry.callers.size > 0) return because(OBSTACLES.entryCalledAgain())
  return idleLoopsOf(entry) ? undefined : because(OBSTACLES.busyFinalLoop())
}
