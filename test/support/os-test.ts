/** A folder like the course's MathTest, whose script expects `Math.abs(-3)` to be 3. */
export const mathTest = (folder = 'MathTest') => ({
  [`${folder}/Main.jack`]:
    'class Main { function void main() { do Memory.poke(8000, Math.abs(-3)); return; } }',
  [`${folder}/MathTest.tst`]: `load, compare-to MathTest.cmp, output-list RAM[8000]%D0.4.0;
    repeat 100000 { vmstep; } output;`,
  [`${folder}/MathTest.cmp`]: '|RAM[|\n|   3|\n',
})

/** A Math whose `abs` always gives `result`. */
export const mathJack = (result: number) =>
  `class Math { function void init() { return; } function int abs(int x) { return ${result}; } }`

export const mathVm = (result: number) =>
  `function Math.init 0\npush constant 0\nreturn\nfunction Math.abs 0\npush constant ${result}\nreturn\n`
