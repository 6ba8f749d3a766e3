/** Finds how little of a program has to be packed and shared for it to fit the ROM. */

const MOST_TRIES = 3
/** A build that leaves less than this part of the ROM unused is not worth another try. */
const SLACK = 0.02

interface Sized {
  words: number
}

/**
 * `build` shares a part of the program, from 0 to 1. Words fall roughly in line with that part, so
 * each try interpolates between the nearest builds on either side of the limit. Undefined where
 * even the part `most` is not enough.
 */
export function leastShared<Build extends Sized>(
  build: (part: number) => Build,
  romWords: number,
  most: number,
  unshared?: Build,
): Build | undefined {
  let fitting = { part: most, built: build(most) }
  if (fitting.built.words > romWords) return undefined
  let over = { part: 0, built: unshared ?? build(0) }
  if (over.built.words <= romWords) return over.built
  const aim = romWords * (1 - SLACK / 2)
  for (let tries = 0; tries < MOST_TRIES && fitting.built.words < romWords * (1 - SLACK); tries++) {
    const along = (over.built.words - aim) / (over.built.words - fitting.built.words)
    // The line may be a curve, and then steps that stay near one end would gain little.
    const part = over.part + (fitting.part - over.part) * Math.min(0.85, Math.max(0.15, along))
    const tried = { part, built: build(part) }
    if (tried.built.words <= romWords) fitting = tried
    else over = tried
  }
  return fitting.built
}
