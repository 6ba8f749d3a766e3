/**
 * The words and cycles of our own programs, in `budgets/NAME.txt`. They are exact, so a gain has to
 * be written down too, and cannot be lost again unseen. A folder in `budgets` adds a program.
 */
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { compile, isSourceFile } from '@nandpack/compiler'
import { grouped, OPTION_VALUES, type Program } from '@nandpack/core'
import { OS_SOURCES } from '@nandpack/os'
import { expect, test } from 'vitest'
import { runVerified } from '../../packages/compiler/src/optimizer/inspect/trace.ts'
import { Events, ObservedCpu } from '../random/observed.ts'
import { folderTexts } from '../support/folder-texts.ts'
import { inRepository } from '../support/repository.ts'
import { run } from './run.ts'

const BUDGETS = inRepository('test/compiler/budgets')
const EXAMPLES = [
  'FunctionCalls/NestedCall',
  'FunctionCalls/RecursiveSum',
  'FunctionCalls/TwoCounters',
  'Games/Skyscraper',
  'Nut/Queens',
  'Screen/Sierpinski',
]
const folders = [
  ...EXAMPLES.map((example) => inRepository('playground/examples', example)),
  ...readdirSync(BUDGETS, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(BUDGETS, name)),
]

const KEY_READS = 300
const SPACE = 32

/** Up to a fixed read of the keyboard, with Space down now and then, so every mode plays alike. */
function cyclesOfPlay(program: Program): number {
  let reads = 0
  const machine = new ObservedCpu(program, new Events(() => (++reads % 100 > 90 ? SPACE : 0)))
  let end: string | undefined
  while (reads < KEY_READS && !end) end = machine.step()
  expect(end).toBeUndefined()
  return machine.cpu.cycles
}

function cyclesToHalt(program: Program): number {
  const { reason, cycles } = run(program, {}, 100_000_000)
  expect(reason).toBe('halt')
  return cycles
}

test.each(folders.map((folder) => [basename(folder), folder]))('%s', async (name, folder) => {
  const files = folderTexts(folder, isSourceFile)
  const isGame = Object.values(files).some((text) => text.includes('Keyboard.'))
  // As a file of the program's own, Sys does not wait in real time, which would swamp the count.
  if (isGame) files['Sys.jack'] ??= OS_SOURCES['Sys.jack']
  const rows = OPTION_VALUES.optimize.map((optimize) => {
    const program = compile(files, { optimize }, undefined, runVerified)
    const [words, cycles] = [program.rom.length, (isGame ? cyclesOfPlay : cyclesToHalt)(program)]
    return `${optimize.padEnd(8)} ${grouped(words).padStart(6)} words ${grouped(cycles).padStart(11)} cycles\n`
  })
  await expect(rows.join('')).toMatchFileSnapshot(join(BUDGETS, `${name}.txt`))
})
