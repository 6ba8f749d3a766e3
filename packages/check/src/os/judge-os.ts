import { classUnderTest } from '@nandpack/compiler'
import { type Options, quote } from '@nandpack/core'
import { failed, type JudgeRequest, type Verdict } from '../tool/judge.ts'
import type { Files } from '../tool/tool.ts'
import { ClassJudge } from './class-judge.ts'
import { CONTRACTS } from './contracts/index.ts'
import { OwnClasses } from './own-classes.ts'
import { verdictOnProgram } from './programs.ts'

export const OS_CLASSES = Object.keys(CONTRACTS)

/**
 * A verdict on each function of each class that is there, or with `exhaustive` of all eight. Given
 * programs, it runs those, and judges only the classes that they are there to test.
 */
export async function* judgeOs(
  files: Files,
  { programs = [], first, exhaustive, strict }: JudgeRequest,
): AsyncGenerator<Verdict> {
  const options = { strict }
  const classes = new OwnClasses(files)
  const tested = programs.map((program) => classUnderTest(program.name, program.files))
  const isWanted = (name: string): boolean =>
    programs.length > 0 ? tested.includes(name) : exhaustive || classes.get(name) !== undefined
  const isFirst = (name: string): number => Number(first?.split('.')[0] === name)
  const names = OS_CLASSES.filter(isWanted).sort((a, b) => isFirst(b) - isFirst(a))
  if (names.length + programs.length === 0) {
    const message = `There is no OS class, such as \`Math.jack\`: expected one of ${OS_CLASSES.join(', ')}`
    yield failed('OS', { mistake: 'os-missing', message })
  }
  for (const name of names) yield* judgeClass(name, classes, exhaustive === true, options)
  for (const [index, program] of programs.entries()) {
    const name = tested[index]
    if (name && !classes.get(name)) continue
    yield verdictOnProgram(program, classes.allFiles(), options)
  }
}

export function* judgeClass(
  name: string,
  classes: OwnClasses,
  exhaustive: boolean,
  options: Options,
): Generator<Verdict> {
  const judge = classes.get(name) && new ClassJudge(name, classes, options)
  const obstacle = judge
    ? judge.obstacle
    : { mistake: 'os-missing', message: `There is no ${quote(`${name}.jack`)}` }
  if (obstacle && !exhaustive) yield failed(name, obstacle, name)
  else {
    for (const member of Object.keys(CONTRACTS[name])) {
      const full = `${name}.${member}`
      yield obstacle ? failed(full, obstacle, name) : (judge as ClassJudge).verdictOn(member)
    }
  }
}
