import type { Sample } from '../tool/suite-judge.ts'
import { laidOut } from './source.ts'

/** A sample of these classes, laid out one statement to a line. */
export function sample(name: string, feature: string, ...classes: string[]): Sample {
  const files = classes.map((text) => [`${text.split(' ')[1]}.jack`, laidOut(text)])
  return { name, feature, files: Object.fromEntries(files) }
}

/** A class whose `main` has these statements, with any `members` before it. */
export const main = (statements: string, members = ''): string =>
  `class Main { ${members} function void main() { ${statements} return; } }`

/** What a tokenizer must pass over, and what only looks like it. These keep their own layout. */
export const COMMENTS: Sample = {
  name: 'Comments',
  feature: 'comments',
  files: {
    'Main.jack': `// A line comment with "a quote and /* an opening mark
/** A comment for the API. */
class Main {
  /*
   * Several lines; with a / and a * and // in them
   let x = 1;
   */
  function void main() { // after code
    /* before code */ do Output.printInt(1);
    do Output.printInt(/* one */ 8 /* two */ / 2);
    /** ends with more stars **/
    do Output.printInt(3);// straight after
    return;
  }
}
// at the end
`,
  },
}

export const LAYOUT: Sample = {
  name: 'Layout',
  feature: 'tabs, Windows line ends and tight spacing',
  files: {
    'Main.jack': [
      'class Main{',
      '\tfunction\tvoid main(){var int x,y;',
      '\t\tlet x=7;let y=x-1;',
      '\t\tdo Output . printInt (',
      '\t\t\tx+y',
      '\t\t) ;',
      '\t\tif(x>y){do Output.printInt(-y);}else{let',
      'y=0;}return;',
      '\t}',
      '}',
    ].join('\r\n'),
  },
}

export const NAMES: Sample = sample(
  'Names',
  'names that look like keywords',
  main(
    `var int classy, done, letter, iffy, returned, x_1, _y, Int, toString;
    let classy = 1; let done = 2; let letter = 3; let iffy = 4; let returned = 5;
    let x_1 = 6; let _y = 7; let Int = 8; let toString = 9;
    do Output.printInt(classy + done + letter + iffy + returned + x_1 + _y + Int + toString);`,
  ),
)

export const AWKWARD_STRINGS: Sample = sample(
  'AwkwardStrings',
  'strings that look like code',
  main(
    ['let x = 1; {', 'if', ';', ')', '-', '12', '', 'a // b', 'c /* d */ e']
      .map((text) => `do Output.printString("${text}");`)
      .join(' '),
  ),
)
