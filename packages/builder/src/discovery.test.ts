import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/scratch-folder.ts'
import { findPrograms, isCodeFile, pathsOfPrograms, readSources } from './index.ts'
import { isProgramPath, programsOfTree } from './portable.ts'

const TREE = [
  't/04/Fill.asm',
  't/04/Mult.asm',
  't/04/Mult.hack',
  't/04/Mult.tst',
  't/05/Only.tst',
  't/07/Sum/Sum.asm',
  't/07/Sum/Sum.vm',
  't/07/Sum/._Sum.vm',
  't/07/Sum/notes.txt',
  't/.git/A.vm',
  't/node_modules/x/A.vm',
]

test('a page finds in a list of paths the programs that are found on disk', () => {
  const { path } = scratchFolder(Object.fromEntries(TREE.map((name) => [name, name])))
  const onDisk = findPrograms(path('t'), isCodeFile)
    .flatMap(pathsOfPrograms)
    .map((program) => readSources(program))
  const inPage = programsOfTree(TREE.filter(isProgramPath).map((name) => [name, name]))
  expect(inPage.map(({ name }) => name)).toEqual(['t/04/Fill', 't/04/Mult', 't/07/Sum'])
  expect(inPage.map(({ name, files }) => [basename(name), files])).toEqual(
    onDisk.map(({ name, files }) => [name, files]),
  )
})

test('files in no folder are named after their code', () => {
  const names = (...paths: string[]) =>
    programsOfTree(paths.map((path) => [path, ''])).map(({ name }) => name)
  expect(names('A.tst', 'Main.jack', 'Ball.jack')).toEqual(['Main'])
  expect(names('Max.asm', 'MaxL.asm')).toEqual(['Max', 'MaxL'])
})

test('an OS test in a list of paths gets its class from the folder above', () => {
  const paths = ['12/Math.jack', '12/Sys.jack', '12/MathTest/Main.jack']
  const [, { files }] = programsOfTree(paths.map((path) => [path, path]))
  expect(files).toEqual({ '../Math.jack': paths[0], 'Main.jack': paths[2] })
})
