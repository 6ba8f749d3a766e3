import { randomSamples } from '../jack/random-samples.ts'
import { AWKWARD_STRINGS, COMMENTS, LAYOUT, main, NAMES, sample } from '../jack/sample.ts'
import type { Sample } from '../tool/suite-judge.ts'
import { CHOICES, settle } from './settle.ts'

const RANDOM_PROGRAMS = 3

/** Statements that print each value. */
const show = (...values: string[]): string =>
  values.map((value) => `do Output.printInt(${value});`).join(' ')

const POINT = `class Point {
  static int made; field int x, y; field int z;
  constructor Point new(int ax, int ay) {
    var int sum;
    let sum = ax + ay; let x = ax; let y = ay; let z = sum; let made = made + 1;
    return this;
  }
  method int getX() { return x; }
  method int getZ() { return z; }
  method void move(int dx, int dy) { let x = x + dx; let y = y + dy; ${show('x', 'y', 'made')} return; }
}`

/** None of these depends on what the book leaves open: see settle.ts. */
export const samples = (): Sample[] => [
  sample('Do', '`do` and numbers', main(`${show('7', '0', '32767')} do Screen.drawPixel(3, 4);`)),
  sample(
    'Operators',
    'operators',
    main(
      show('1 + 2', '9 - 4', '6 * 7', '45 / 6', '12 & 10', '12 | 10', '-5', '~5') +
        show('1 < 2', '2 < 1', '2 < 2', '2 > 1', '1 > 2', '2 > 2', '3 = 3', '3 = 4'),
    ),
  ),
  sample(
    'Expressions',
    'long expressions',
    main(
      show(
        '(1 + 2) * 3',
        '20 - (8 - 3)',
        '((100 / 5) - 2) * (1 + 1)',
        '1 + 2 + 4 + 8',
        '2 * 3 * 5',
      ) + show('1 + 20 - 4', '-3 + 10', '10 - -3', '~1 & 7', '-(2 + 3)', '-~4', '(-2) * (-3)'),
    ),
  ),
  sample(
    'Variables',
    'local variables',
    main(`var int a, b; var int c; var char d;
      let a = 5; let b = a + 1; let c = b - 9; let d = 65; let a = a * b; ${show('a', 'b', 'c', 'd', '-a')}`),
  ),
  sample(
    'Keywords',
    '`true`, `false` and `null`',
    main(`var boolean b; var Array a; let b = true; ${show('b', '~b', '(b) & 6')}
      let b = false; let a = null; ${show('b', 'a')}`),
  ),
  sample(
    'Functions',
    'functions',
    main(
      `var int a; let a = Main.less(9, 2); ${show('a', 'Main.none()', 'Main.less(Main.less(8, 1), 3)')}
      ${show('Main.three(1, Main.less(7, 2), 3)')} do Main.less(1, 2); do Main.quiet();`,
      `function int less(int a, int b) { var int c, d; let c = a; let d = b; return c - d; }
      function int three(int b, int c, int a) { let b = b + 10; ${show('a', 'b')} return c; }
      function int none() { return 11; }
      function void quiet() { return; }`,
    ),
  ),
  sample(
    'If',
    '`if` and `else`',
    main(
      'do Main.sort(1); do Main.sort(5); do Main.sort(9);',
      `function void sort(int n) {
        if (n < 3) { ${show('1')} }
        if (n > 3) { ${show('2')} } else { ${show('3')} }
        if (n > 3) { if (n > 7) { ${show('4')} } else { ${show('5')} } ${show('6')} }
        else { if (true) { ${show('7')} } if (false) { } else { ${show('8')} } }
        if (~(n = 5)) { return; }
        ${show('9')} return;
      }`,
    ),
  ),
  sample(
    'While',
    '`while`',
    main(`var int i, j;
      while (i < 2) { ${show('i')} let i = i + 1; }
      while (false) { ${show('99')} }
      while (i > 0) {
        let j = 0;
        while (j < 3) { if (j = i) { ${show('j')} } else { ${show('-j')} } let j = j + 1; }
        let i = i - 1;
      }
      while (true) { if (i = 2) { return; } let i = i + 1; }`),
  ),
  sample(
    'Statics',
    'statics, and several classes',
    main(
      `let count = 5; let other = 6; do Tally.add(2); do Tally.add(3); ${show('count', 'other')}`,
      'static int count, other;',
    ),
    `class Tally { static int count; static int total;
      function void add(int n) { let count = count + 1; let total = total + n; ${show('count', 'total')} return; } }`,
  ),
  sample(
    'Strings',
    'strings',
    main('do Output.printString("Hi"); do Output.printString(" Two  gaps, 1 end. ");'),
  ),
  sample(
    'Arrays',
    'arrays',
    main(`var Array a; var int i; let a = Array.new(4); let i = 1;
      let a[0] = 7; let a[i] = 8; let a[i + 1] = i + 8; ${show('a[0]', 'a[i]', 'a[i + 1] - a[0]')}`),
  ),
  sample(
    'ArrayCopies',
    '`let a[i] = b[j]`',
    main(
      `var Array a, b; let a = Array.new(4); let b = Array.new(4); let b[1] = 3; let b[2] = 1;
      let a[0] = b[1]; let a[b[1]] = b[b[2]] + b[2]; let a[1] = Main.fill(b); let a[Main.fill(b)] = 6;
      ${show('a[0]', 'a[1]', 'a[2]', 'a[3]')} let b[0] = a; let a = b[0]; let a[2] = a[3] * a[0];`,
      'function int fill(Array c) { let c[3] = c[1]; do Output.println(); return 2; }',
    ),
  ),
  sample(
    'Objects',
    'constructors and methods',
    main(`var Point p, q; let p = Point.new(1, 2); let q = Point.new(30, 40);
      do p.move(5, 6); do q.move(7, 8); ${show('p.getX()', 'p.getZ()', 'q.getZ()')}`),
    POINT,
  ),
  sample(
    'Receivers',
    'calls on `this`, fields, statics and arguments',
    main('var Line l; let l = Line.new(); do l.shift(Point.new(7, 8), 2); do l.dispose();'),
    `class Line { field Point end; field Array cells; field int moves; static Point origin;
      constructor Line new() {
        let end = Point.new(3, 4); let origin = Point.new(0, 1); let cells = Array.new(2);
        let moves = 0; do count(1); return this;
      }
      method int count(int by) { let moves = moves + by; return moves; }
      method void shift(Point other, int n) {
        do end.move(n, 1); do origin.move(1, n); do other.move(n, n); do Line.note(this);
        let n = count(n); let cells[1] = n; ${show('n', 'cells[1]', 'end.getX()', 'moves')} return;
      }
      function void note(Line line) { ${show('line.count(10)')} return; }
      method void dispose() { do Memory.deAlloc(this); return; }
    }`,
    POINT,
  ),
  sample(
    'Scopes',
    'scopes',
    `class Main { static int s; field int x, y;
      constructor Main new() { let x = 1; let y = 2; let s = 3; return this; }
      method void hide(int x) { var int s; let s = 40; let x = x + 1; ${show('x', 'y', 's')} return; }
      method void reveal() { ${show('x', 'y', 's')} return; }
      method int y() { return y; }
      function void main() {
        var Main m, reveal; let m = Main.new(); do m.hide(50); do m.reveal(); ${show('m.y()')}
        let reveal = m; do reveal.reveal(); return;
      }
    }`,
  ),
  sample(
    'Recursion',
    'recursion and long loops',
    main(
      `var int i; ${show('Main.sum(4)')} while (i < 2000) { do Output.println(); let i = i + 1; }`,
      'function int sum(int n) { var int rest; if (n = 0) { return 0; } let rest = Main.sum(n - 1); return n + rest; }',
    ),
  ),
  COMMENTS,
  NAMES,
  AWKWARD_STRINGS,
  LAYOUT,
  ...randomSamples(RANDOM_PROGRAMS, (name, text) => settle(name, text, CHOICES)),
]
