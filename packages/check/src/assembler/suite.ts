import { COMPUTATIONS, DESTINATIONS, JUMPS, PREDEFINED_SYMBOLS } from '@nandpack/core'
import { Random } from '../tool/random.ts'
import type { Sample } from '../tool/suite-judge.ts'

const RANDOM_PROGRAMS = 2

const COMPUTATION_NAMES = [...COMPUTATIONS.keys()]
const PREDEFINED = [...PREDEFINED_SYMBOLS.keys()]

/** Legal names that look like something else: a register, a mnemonic, or a member of every object. */
const AWKWARD_NAMES = [
  ...['a.b', 'Main.main$ret.1', '_x', 'x:y', '$t', '.dot', 'x1', 'loop', 'LOOP', 'Loop'],
  ...['R16', 'R1x', 'r0', 'sp', 'Screen', 'THISTLE', 'JMPS', 'constructor', 'toString'],
]

function sample(name: string, feature: string, lines: string[] | string): Sample {
  const text = typeof lines === 'string' ? lines : `${lines.join('\n')}\n`
  return { name, feature, files: { [`${name}.asm`]: text } }
}

const at = (operand: string | number): string => `@${operand}`
const words = (text: string): string[] => text.split(' ')

function randomProgram(seed: number): string[] {
  const random = new Random(seed)
  const labels = random.several(40, 40, (index) => `${random.pick(AWKWARD_NAMES)}.${index}`)
  const variables = random.several(150, 150, (index) => `${random.pick(AWKWARD_NAMES)}_${index}`)
  const instruction = (): string => {
    if (random.chance(0.1)) return at(random.between(0, 32767))
    if (random.chance(0.45)) return at(random.pick(random.pick([labels, variables, PREDEFINED])))
    const destination = random.pick(DESTINATIONS.slice(0, -1))
    const jump = destination && random.chance(0.8) ? '' : `;${random.pick(JUMPS.slice(1))}`
    return `${destination && `${destination}=`}${random.pick(COMPUTATION_NAMES)}${jump}`
  }
  const line = (): string =>
    random.chance(0.1)
      ? random.pick(['', '// @1 (X) D=M'])
      : random.pick(['', '    ']) + instruction() + random.pick(['', '', ' // so; x=1'])
  return labels.flatMap((label) => [...random.several(0, 60, line), `(${label})`])
}

/** Only what both editions of the book allow, or the course's own programs use. */
export const samples = (): Sample[] => [
  sample('Numbers', 'A-instructions', [2, 0, 1, 21, 255, 256, 16384, 21845, 32767].map(at)),
  sample('Computations', 'computations', [at(7), ...COMPUTATION_NAMES.map((name) => `D=${name}`)]),
  sample('Destinations', 'destinations', words('@7 M=1 D=A MD=M+1 A=D AM=M-1 AD=D+1')),
  sample('AllThree', 'three destinations', words('@7 AMD=D|M')),
  sample('Jumps', 'jumps', [
    ...words('@0 0;JMP'),
    ...JUMPS.slice(1).map((jump) => `D;${jump}`),
    ...words('M;JEQ D-1;JGT D=D-1;JNE AM=M+1;JLE'),
  ]),
  sample('Comments', 'comments and blank lines', [
    ...['// Adds one', '', '   @5', '   D=A', '', '   // @6 (NOT) D=M;JMP', '   D=D+1'],
    ...['   @7 // seven', '   M=D   // x=y; see (1) @ a/b', '   0;JMP// again', '   ', '@0'],
  ]),
  sample('Predefined', 'predefined symbols', PREDEFINED.map(at)),
  sample(
    'Labels',
    'labels',
    words('(START) @1 (BACK) D=A @AHEAD D;JEQ @BACK 0;JMP (AHEAD) (TOO) @TOO @START @END (END)'),
  ),
  sample(
    'Variables',
    'variables',
    words('@i M=1 @sum M=0 @R3 @LATER @i D=M @20 @count M=D (LATER) @sum @apple 0;JMP'),
  ),
  sample('Names', 'every character of a name', [
    ...AWKWARD_NAMES.map(at),
    ...AWKWARD_NAMES.flatMap((name) => [`(${name}$1)`, at(`${name}$1`)]),
  ]),
  sample(
    'Layout',
    'tabs and Windows line ends',
    '// Windows\r\n\r\n\t@x\r\n  (WAIT) // here\r\n\tD=M\t// read\r\n\t@WAIT \r\n\tD;JEQ\r\n@x\r\nM=-1',
  ),
  ...Array.from({ length: RANDOM_PROGRAMS }, (_, index) =>
    sample(`Random${index + 1}`, 'random programs', randomProgram(index + 1)),
  ),
]
