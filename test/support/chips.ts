import { courseChip, SOLVED } from '../../packages/hdl/src/fixtures/solved.ts'

export const BROKEN_NOT: string = courseChip('Not', 'Nand(a=in, b=false, out=out);')

/** Not, And and Xor, each with a script for its inputs at 1. Only And uses Not. */
export function chipFolder(folder: string): Record<string, string> {
  const chips = { Not: ['set in 1', 0], And: ['set a 1, set b 1', 1], Xor: ['set a 1, set b 1', 0] }
  return Object.fromEntries(
    Object.entries(chips).flatMap(([name, [sets, out]]) => [
      [`${folder}/${name}.hdl`, SOLVED[`${name}.hdl`]],
      [
        `${folder}/${name}.tst`,
        `load ${name}.hdl, compare-to ${name}.cmp, output-list out; ${sets}, eval, output;`,
      ],
      [`${folder}/${name}.cmp`, `|out|\n| ${out} |\n`],
    ]),
  )
}
