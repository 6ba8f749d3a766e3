import {
  ARG,
  ENTRY,
  FRAME_SIZE,
  HEAP_BASE,
  LCL,
  originAt,
  quote,
  SP,
  STACK_BASE,
  STATIC_BASE,
  THAT,
  THIS,
} from '@nandpack/core'
import type { MachineState } from '@nandpack/emulator'
import { align } from '../debug/alignment.ts'
import { haltOf, returnWordOf } from '../stack/return-address.ts'
import { type Activation, unwind } from '../stack/unwind.ts'
import { counterpartOfLine, enterAt } from './line-start.ts'
import { depthAt, loopHeads, type Outline, Refusal, spelling, type VmFunction } from './outline.ts'
import { moveStatics, sameOrRenamed, sources } from './variables.ts'

/** RAM and the registers as the new code needs them. */
export interface Moved {
  ram: Int32Array
  pc: number
  a?: number
  d?: number
}

interface Versions {
  was: VmFunction
  now: VmFunction
}

/** Builds each frame again for `after`. `pc` is at an entry, a loop's head or a line's start. */
export function moveStack(before: Outline, after: Outline, state: MachineState): Moved {
  const { ram, pc } = state
  const frames = unwind(before.program, state).reverse()
  if (frames[0]?.info.name !== ENTRY) {
    throw new Refusal('the call stack does not lead back to `Sys.init`')
  }
  const moved = ram.slice()
  moved.set(moveStatics(before.program, after.program, ram), STATIC_BASE)
  let line: { owner: VmFunction; index: number } | undefined
  let top = frames[0].arguments[0] ?? frames[0].saved ?? STACK_BASE
  let shifted = false
  let resume = haltOf(after.program) ?? 0
  let [lcl, arg] = frames[0].saved === undefined ? [ram[LCL], ram[ARG]] : [0, 0]
  const push = (value: number): void => {
    if (top >= HEAP_BASE) throw new Refusal('the new frames do not fit the stack')
    moved[top++] = value
  }

  for (const frame of frames) {
    const versions = versionsOf(before, after, frame)
    const { saved } = frame
    if (saved !== undefined) {
      const start = top
      for (const cell of frame.arguments) push(ram[cell as number])
      const target = returnWordOf(after.program, resume)
      for (const word of [target, lcl, arg, ram[saved + THIS], ram[saved + THAT]]) push(word)
      shifted ||= top !== saved + FRAME_SIZE
      ;[lcl, arg] = [top, start]
    } else if (versions.was.range.locals !== versions.now.range.locals) {
      throw new Refusal(`the locals of ${quote(frame.info.name)} changed, and it has no frame`)
    } else if (frames.length > 1) {
      const inner = frames[1].saved as number
      ;[lcl, arg] = [ram[inner + LCL], ram[inner + ARG]]
    }

    const innermost = frame === frames.at(-1)
    if (innermost && pc === frame.info.address) {
      resume = after.entryOf(frame.info.name) as number
      break
    }
    for (const value of localValues(versions, frame, ram)) push(value)
    const index = innermost
      ? loopHeads(versions.was).find((head) => before.addressOf(versions.was, head) === pc)
      : originAt(before.program, frame.address)?.command
    let { stack } = frame
    if (innermost && index === undefined) {
      const { was, now } = versions
      line = { owner: now, index: counterpartOfLine([before, after], [was, now], pc) }
      stack = stack.slice(0, depthAt(now, line.index))
      resume = after.startOf(now, line.index) as number
    } else {
      resume = counterpart(after, versions, index ?? -1)
    }
    for (const cell of stack) push(ram[cell])
  }

  if (shifted && pointsIntoStack(frames, ram)) {
    throw new Refusal('frames would have to move, and `this` or `that` points into the stack')
  }
  ;[moved[SP], moved[LCL], moved[ARG]] = [top, lcl, arg]
  const entry = { ram: moved, pc: resume }
  return { ...entry, ...(line && enterAt(after, line.owner, { ...entry, index: line.index })) }
}

function versionsOf(before: Outline, after: Outline, frame: Activation): Versions {
  const { name } = frame.info
  const [was, now] = [before.functions.get(name), after.functions.get(name)]
  if (!was || !now || after.entryOf(name) === undefined) {
    throw new Refusal(`${quote(name)} is running, and the new program does not use it`)
  }
  const [old, next] = [was.arguments, now.arguments]
  const usesMore = now.leastArguments > Math.max(was.leastArguments, frame.arguments.length)
  if (usesMore || (old && next && !sameOrRenamed(old, next))) {
    throw new Refusal(`the parameters of ${quote(name)} changed while it was running`)
  }
  return { was, now }
}

function localValues({ was, now }: Versions, { locals }: Activation, ram: Int32Array): number[] {
  const from = was.locals && now.locals && sources(was.locals, now.locals)
  return Array.from({ length: now.range.locals }, (_, index) => {
    return ram[locals[from?.[index] ?? index]] ?? 0
  })
}

/** The address in `after` of the loop or the return that command `index` was in the old code. */
function counterpart(after: Outline, { was, now }: Versions, index: number): number {
  const [old, next] = [spelling(was), spelling(now)]
  const aligned = align(old, next, index - was.range.start)
  const newIndex = now.range.start + aligned.index
  const unchanged = old.join() === next.join()
  const depth = depthAt(was, index)
  const sameDepth = unchanged || (depth !== undefined && depth === depthAt(now, newIndex))
  const address = aligned.same && sameDepth ? after.addressOf(now, newIndex) : undefined
  if (address !== undefined) return address
  const line = was.commands[index]?.line
  throw new Refusal(`${quote(was.name)} is running line ${line}, which the new code does not have`)
}

function pointsIntoStack(frames: Activation[], ram: Int32Array): boolean {
  const bases = [0, ...frames.flatMap(({ saved }) => saved ?? [])]
  const pointers = bases.flatMap((base) => [ram[base + THIS], ram[base + THAT]])
  return pointers.some((pointer) => pointer >= STACK_BASE && pointer < HEAP_BASE)
}
