import { expect, test } from 'vitest'
import { formatJack } from './format.ts'

const lines = (...all: string[]) => `${all.join('\n')}\n`

/** Formats statements, and gives them back without the function around them. */
function body(...statements: string[]) {
  const formatted = formatJack(lines('class A {', 'method void f() {', ...statements, '}', '}'))
  expect(formatJack(formatted ?? '')).toBe(formatted)
  return formatted
    ?.split('\n')
    .slice(2, -3)
    .map((line) => line.replace(/^ {8}/, ''))
}

test('sets a class as the book does', () => {
  const text = `

class  Ball
{ field int x,y ; static Array all;
  /** Makes one. */
	constructor Ball new ( int ax )
	{

	  let x=-ax*( 2- -1 );let all [x]=~ Math . abs( y ) ;


	  if(x<0){do all.dispose();
	  } else {while(~(x=0)){}
	  }return this ;

	} method int getX() {return x;}
  method int getY() {return -y;} // up
  // Not yet.
  method void dispose() {
return;}}`
  expect(formatJack(text)).toBe(`class Ball {
    field int x, y;
    static Array all;

    /** Makes one. */
    constructor Ball new(int ax) {
        let x = -ax * (2 - -1); let all[x] = ~Math.abs(y);

        if (x < 0) {
            do all.dispose();
        }
        else {
            while (~(x = 0)) {}
        }
        return this;
    }

    method int getX() { return x; }
    method int getY() { return -y; } // up

    // Not yet.
    method void dispose() {
        return;
    }
}
`)
})

test('keeps a chain of choices from drifting to the right', () => {
  expect(
    body('if (a) {', 'do f();', '} else {if (b) {', 'do g();', '} else if (c) {', 'do h();', '}}'),
  ).toEqual([
    ...['if (a) {', '    do f();', '}', 'else { if (b) {', '    do g();', '}'],
    ...['else if (c) {', '    do h();', '} }'],
  ])
})

test('keeps the breaks in a long statement, and lines up what follows', () => {
  expect(
    body(
      'do Screen.drawLine(1, 2,',
      '3, g(',
      '4',
      '));',
      'let x = 1',
      '+ 2',
      ';',
      'do',
      'f',
      '();',
    ),
  ).toEqual([
    ...['do Screen.drawLine(1, 2,', '                   3, g(', '                       4'],
    ...['                   ));', 'let x = 1', '    + 2;', 'do f();'],
  ])
})

test('lines up remarks, with those that go on below', () => {
  expect(
    body('let long = 2;// two', 'let x = 1;  // one  ', '            // more', '// next'),
  ).toEqual(['let long = 2; // two', 'let x = 1;    // one', '              // more', '// next'])
})

test('a comment that lands under a remark by chance changes nothing the next time', () => {
  expect(body('if (', 'x', ') { // a', '// b', '', 'do f();', '}')).toHaveLength(7)
  expect(body('var int a', '    /*', ' x', '*/, // b', '// c', 'longer; // d')).toHaveLength(6)
})

test('takes a brace up past a comment', () => {
  expect(body('while (x) // why', '{ do f(); }')).toEqual([
    'while (x) { // why',
    '    do f();',
    '}',
  ])
})

test('lines up a margin of stars, and moves a picture whole', () => {
  expect(body('/** One', '* two', '   */', '/*', ' *', '***', '*/')).toEqual([
    ...['/** One', ' * two', ' */'],
    ...['/*', ' *', '***', '*/'],
  ])
})

test('keeps line ends, even a mixture, and a byte order mark', () => {
  expect(formatJack('\uFEFFclass A {\r\nfield int x;\n/* a\r b */}')).toBe(
    '\uFEFFclass A {\r\n    field int x;\n    /* a\r     b */\r}\r',
  )
})

test.each([
  'class A { function void f() { let x = 1 } }',
  'class A { function void f() { do f("open\n); } }',
  'class A { } /* open',
  'class A {\0}',
  '',
])('leaves %j alone', (text) => expect(formatJack(text)).toBeUndefined())

test('an endless chain of blocks grows in step with its length', () => {
  const chain = `${'if (x) {\n}\nelse {\n'.repeat(5000)}${'}\n'.repeat(5000)}`
  expect(formatJack(`class A { method void f() {\n${chain}} }`)?.length).toBeLessThan(5000 * 900)
})
