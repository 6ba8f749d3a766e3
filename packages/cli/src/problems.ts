import { error, type Problem } from '@nandpack/core'

export const linkNotServed = (): Problem =>
  error('link-not-served', 'A link here leads to a file that is no part of a program')

export const notOurFile = (): Problem =>
  error(
    'not-our-file',
    'This is in the way of an output, and may be your own work: nandpack did not write it as it is',
    'Move or delete it, or write somewhere else.',
  )

export const unwritable = (cause: string): Problem =>
  error('unwritable', `This cannot be written or removed: ${cause}`)
