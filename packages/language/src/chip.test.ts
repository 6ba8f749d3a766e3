import { expect, test } from 'vitest'
import { folder } from './fixtures/folder.ts'

const HELPER = 'CHIP Helper {\nIN x[4];\nOUT y;\nPARTS:\nNot(in=x[0], out=y);\n}'
const at = (parts: string) =>
  folder({ 'Helper.hdl': HELPER, 'T.hdl': `CHIP T {\nIN a, w[4];\nOUT out;\nPARTS:\n${parts}\n}` })

function offered(parts: string) {
  const { service, file, at: cursor } = at(parts)
  return service.completions(file, cursor).map(({ label }) => label)
}

test('parts are offered from the folder and the built-in chips, but not the chip itself', () => {
  for (const parts of ['‸', 'He‸', 'Not(in=a, out=n);\nMu‸\nNot(in=n, out=out);']) {
    expect(offered(parts)).toEqual(expect.arrayContaining(['Helper', 'Mux16']))
    expect(offered(parts)).not.toContain('T')
  }
})

test.each([
  ['Helper(‸', ['x', 'y']],
  ['Mux(a=a, // b=\n  s‸);', ['a', 'b', 'sel', 'out']],
  ['Not(in=a, out=n);\nAnd(a=‸\nNot(in=n, out=out);', ['a', 'w', 'n', 'true', 'false']],
  ['Not(in=later, out=out);\nHelper(x[0..3]=w, y=‸);', ['out', 'later']],
])('%j offers %j', (parts, labels) => {
  expect(offered(parts)).toEqual(labels)
})

test("definitions lead to a part's file and pins, and to where an internal pin is driven", () => {
  expect(at('‸Helper(x=w, y=out);').definitions()).toEqual(['Helper.hdl:1 Helper'])
  expect(at('Helper(x=w, ‸y=out);').definitions()).toEqual(['Helper.hdl:3 y'])
  expect(at('Not(in=‸n, out=out);\nHelper(x=w, y=n);').definitions()).toEqual(['T.hdl:6 n'])
  expect(at('Helper(x=w, ‸y=out);').references()).toEqual([
    'Helper.hdl:3 y',
    'Helper.hdl:5 y',
    'T.hdl:5 y',
  ])
})

test('a mistake is found, and its spelling is fixed', () => {
  const { findings, fixed } = at('‸Dmux(in=a, sel=a, a=out);')
  expect(findings()).toEqual(['hdl-unknown-chip Dmux'])
  expect(fixed()).toEqual([expect.stringContaining('\nDMux(in=a')])
})

test("a built-in part's pins show on hover and while typing", () => {
  const [hovered, typing] = [at('Mu‸x16();'), at('Mux16(a=x, sel=‸')]
  expect(hovered.service.hover(hovered.file, hovered.at).code[0].text).toContain(
    'IN a[16], b[16], sel;',
  )
  const { label, parameters, active } = typing.service.signature(typing.file, typing.at)
  expect(label.slice(...parameters[active])).toBe('sel')
})

test('no request throws on any prefix of a chip', () => {
  for (let length = 0; length <= HELPER.length; length++) {
    const { service, file, at: cursor } = folder({ 'Helper.hdl': `${HELPER.slice(0, length)}‸` })
    for (const request of [
      'completions',
      'signature',
      'hover',
      'definitions',
      'outline',
      'findings',
    ]) {
      expect(() => service[request](file, cursor)).not.toThrow()
    }
  }
})
