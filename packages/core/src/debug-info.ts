/** A variable as its source declares it. */
export interface Declaration {
  name: string
  /** `int`, `char`, `boolean` or a class's name. Missing in a language without types. */
  type?: string
}

export type SubroutineKind = 'function' | 'method' | 'constructor'
