import type { Range } from '@nandpack/core'

export interface Name extends Range {
  text: string
}

export interface PinDeclaration {
  name: Name
  width: number
}

/** One side of a connection: `out`, `out[3]` or `out[0..7]`. Its range includes the brackets. */
export interface Side extends Range {
  name: Name
  bits?: [low: number, high: number]
}

export interface Connection {
  /** The part's pin. */
  pin: Side
  /** What it is joined to. Missing in a half-typed connection. */
  signal?: Side
}

/** Its range runs from its name to as far as it could be read. */
export interface PartSyntax extends Range {
  name: Name
  connections: Connection[]
}

/** As much of a file as could be read. */
export interface ChipSyntax {
  name?: Name
  inputs: PinDeclaration[]
  outputs: PinDeclaration[]
  /** The word `PARTS`. */
  partsKeyword?: Name
  parts: PartSyntax[]
  /** The name after `BUILTIN`, or that word itself where it stands alone. */
  builtIn?: Name
}
