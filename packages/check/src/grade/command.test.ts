import { expect, test } from 'vitest'
import { placeCommand } from './command.ts'
import { Submission } from './submission.ts'

const place = (command, files) =>
  placeCommand(command, new Submission(Object.keys(files), (path) => files[path]))

test('a Java class is found at any depth and in any letter case', () => {
  expect(place('javac *.java && java VMTranslator', { 'p8/src/VmTranslator.java': '' })).toEqual({
    folder: 'p8/src/',
    command: 'javac *.java && java VmTranslator',
  })
})

test('two tools with one main file are ambiguous if their other files differ', () => {
  const files = { '7/main.py': 'a', '7/writer.py': 'b', '8/main.py': 'a', '8/writer.py': 'b' }
  expect(place('python3 main.py', files).folder).toBe('7/')
  expect(() => place('python3 main.py', { ...files, '8/writer.py': 'c' })).toThrow(
    expect.objectContaining({ mistake: 'file-ambiguous' }),
  )
})
