import { randomSamples } from '../jack/random-samples.ts'
import { AWKWARD_STRINGS, COMMENTS, LAYOUT, main, NAMES, sample } from '../jack/sample.ts'
import type { Sample } from '../tool/suite-judge.ts'

const RANDOM_PROGRAMS = 2

/** As the book advises, expressions come last: until then, each is one name. */
export const samples = (): Sample[] => [
  sample('Class', 'a class with a function', main('')),
  sample(
    'Declarations',
    'declarations',
    `class Main {
      static boolean ready; field int x, y, z; field Array items; static char first, last;
      constructor Main new(int ax) { return this; }
      method Array get(int i, char c, boolean b, Main other) { var Array a; var int m, n; return a; }
      function void main() { var boolean b; var char c; return; }
    }`,
  ),
  sample(
    'Statements',
    'statements',
    main(`var boolean a, b; let a = b; do Output.println();
      if (a) { let a = b; } if (b) { } else { let b = a; let a = b; }
      while (a) { if (b) { while (b) { } } else { } do Output.println(); }`),
  ),
  sample(
    'Calls',
    'calls',
    `class Main {
      method int pick(int a, int b) {
        var Main other;
        do run(); do pick(a, b); do other.pick(b, a); do Screen.drawLine(a, b, a, b);
        return a;
      }
      method void run() { return; }
    }`,
  ),
  sample(
    'Constants',
    'constants',
    main(`var int n; var boolean b; var String s;
      let n = 0; let n = 32767; let b = true; let b = false; let s = null; let s = "Two words, 1 comma.";`),
  ),
  sample(
    'Operators',
    'operators',
    main(`var int x, y; var boolean b;
      let x = x + 1; let x = x - y; let x = x * 2; let x = x / 3; let x = x | y; let b = x = y;
      let x = x & y; let b = x < y; let b = x > y; let x = 1 + x * y - 4;`),
  ),
  sample(
    'Terms',
    'unary operators and parentheses',
    main(`var int x, y; let x = -y; let x = ~y; let x = (y); let x = x - -1; let x = -x + y;
      let x = ~(x & (y | 1)); let x = -~x; let x = ((x + 1)) * (-y);`),
  ),
  sample(
    'Elements',
    'arrays, and calls in expressions',
    `class Main {
      method int get(Array a, int i) {
        var Main other;
        let a[0] = i; let i = a[i + 1]; let a[a[i]] = a[2] - a[a[3]];
        let i = Math.max(i, Math.abs(-i)) + get(a, (i)) + other.get(a, 1);
        do Output.printInt((i + 1) * 2); do Output.printInt(-i);
        return -Keyboard.keyPressed();
      }
    }`,
  ),
  COMMENTS,
  NAMES,
  AWKWARD_STRINGS,
  LAYOUT,
  ...randomSamples(RANDOM_PROGRAMS),
]
