export interface Shrinking<Input, Failure> {
  /** Smaller inputs, the boldest cut first. Leave out those that are not valid programs. */
  smaller(input: Input): Iterable<Input>
  /** How the input fails, or undefined if it passes or fails in another way. */
  attempt(input: Input): Promise<Failure | undefined>
  /** How many attempts may run at once. Default 1. */
  parallel?: number
  /** Each attempt starts the user's tool, so they are limited. Default 60. */
  attempts?: number
}

/** The smallest failing input that it finds, with its failure. The result is the same on any machine. */
export async function shrink<Input, Failure>(
  input: Input,
  failure: Failure,
  { smaller, attempt, parallel = 1, attempts = 60 }: Shrinking<Input, Failure>,
): Promise<{ input: Input; failure: Failure }> {
  let best = { input, failure }
  let left = attempts
  // After a cut it goes on from the same place, since the cuts before that have just failed.
  let place = 0
  while (left > 0) {
    const [before, start] = [best, place]
    const candidates = smaller(best.input)[Symbol.iterator]()
    take(candidates, start)
    while (before === best) {
      const batch = take(candidates, Math.min(parallel, left))
      if (batch.length === 0) break
      const failures = await Promise.all(batch.map(attempt))
      const index = failures.findIndex((found) => found !== undefined)
      left -= index < 0 ? batch.length : index + 1
      place += index < 0 ? batch.length : index
      if (index >= 0) best = { input: batch[index], failure: failures[index] as Failure }
    }
    if (before === best && start === 0) break
    if (before === best) place = 0
  }
  return best
}

function take<Item>(items: Iterator<Item>, count: number): Item[] {
  const taken: Item[] = []
  while (taken.length < count) {
    const next = items.next()
    if (next.done) break
    taken.push(next.value)
  }
  return taken
}

/** The list without each half, then without each quarter, and so on down to single items. */
export function* withoutRuns<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let length = Math.ceil(items.length / 2); length > 0; ) {
    for (let start = 0; start < items.length; start += length) yield items.toSpliced(start, length)
    length = length === 1 ? 0 : Math.ceil(length / 2)
  }
}
