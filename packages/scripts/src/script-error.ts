import type { Position, Problem } from '@nandpack/core'

/** Ends the parsing or the running of a script. It has no JavaScript stack to pay for or leak. */
export class ScriptError {
  readonly problem: Problem
  /** By default, that of the statement being executed. */
  readonly position?: Position

  constructor(problem: Problem, position?: Position) {
    this.problem = problem
    this.position = position
  }
}
