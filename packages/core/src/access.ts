/** A variable, by its place in VM code. */
export interface VariableRef {
  segment: (typeof VARIABLE_SEGMENTS)[number]
  index: number
}

export const VARIABLE_SEGMENTS = ['local', 'argument', 'this', 'static'] as const

/** What an instruction that reads or writes M is doing, for the checks of null and of the heap. */
export interface Access {
  /**
   * A field of `this`, an element of an array, or a local or static that holds a pointer. A `return`
   * touches nothing: it leaves a function of `Memory`, with the result in D.
   */
  kind: 'field' | 'element' | 'variable' | 'return'
  /** The one that is accessed or, for an element, the array's if that is known. */
  variable?: VariableRef
  /** The value that it reads is about to be indexed, disposed of, or to have a method called. */
  isFollowed?: boolean
  /** Where the array's variable holds 0, that is null and not an address that was chosen. */
  mayBeNull?: boolean
  /** The variable may not hold the array: a call may have changed it, or it may be the index. */
  isBaseUnsure?: boolean
}

/** `Program.accesses` has this many numbers to an access: a ROM address, and `packAccess`'s. */
export const ACCESS_SIZE = 2

const KINDS = ['field', 'element', 'variable', 'return'] as const

/** From the low bits up: the kind in two, the three flags, the segment in three, and the index. */
export function packAccess(access: Access): number {
  const { kind, variable, isFollowed, mayBeNull, isBaseUnsure } = access
  const flags = (isFollowed ? 4 : 0) | (mayBeNull ? 8 : 0) | (isBaseUnsure ? 16 : 0)
  const segment = variable ? VARIABLE_SEGMENTS.indexOf(variable.segment) + 1 : 0
  return KINDS.indexOf(kind) | flags | (segment << 5) | ((variable?.index ?? 0) << 8)
}

export function unpackAccess(packed: number): Access {
  const segment = (packed >> 5) & 7
  return {
    kind: KINDS[packed & 3],
    variable: segment ? { segment: VARIABLE_SEGMENTS[segment - 1], index: packed >> 8 } : undefined,
    isFollowed: (packed & 4) !== 0,
    mayBeNull: (packed & 8) !== 0,
    isBaseUnsure: (packed & 16) !== 0,
  }
}
