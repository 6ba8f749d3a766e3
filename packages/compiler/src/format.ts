import {
  type Commentary,
  formatHack as formatWords,
  type Row,
  renderAsm,
  renderListing,
  renderRows,
} from '@nandpack/assembler'
import { type Mode, type Program, ROM_SIZE, requireSources, sourceFile } from '@nandpack/core'
import { commandLines } from '@nandpack/vm'
import { compile } from './compile.ts'
import { textOf } from './modules.ts'

function commentaryOf(program: Program): Commentary {
  requireSources(program, 'Assembly text')
  return program.sourceMap.files.map((name, file) => ({
    source: sourceFile(name, textOf(program, name)),
    commands: program.classes && commandLines(program.classes[file]),
  }))
}

/** Hack assembly that the official assemblers turn into this ROM, with the source as comments. */
export function formatAsm(program: Program): string {
  return renderAsm(program, commentaryOf(program))
}

/** Each word's address and value beside its assembly, then the data and code symbols. */
export function formatListing(program: Program): string {
  return renderListing(program, commentaryOf(program))
}

/** The lines of `formatAsm`, each with its ROM address and source line. */
export function assemblyRows(program: Program): Row[] {
  return renderRows(program, commentaryOf(program))
}

/** The text of a `.hack` file. The error for a program that is too large names the mode that fits. */
export function formatHack(program: Program): string {
  return formatWords(program, program.lacksSources ? undefined : () => adviseOnMode(program))
}

function adviseOnMode({ name, files, osFiles, options }: Program): string {
  if (options.optimize === 'size') return '`size` is already the smallest mode.'
  const wordsIn = (optimize: Mode): number =>
    compile(files, { ...options, name, osFiles, optimize }).rom.length
  const least = wordsIn('size')
  if (least > ROM_SIZE) return `No mode fits: the smallest, \`size\`, takes ${least} words.`
  const fastest = `\`optimize: speed\` (\`--optimize speed\`) fits, in ${wordsIn('speed')} words`
  return `${fastest}, and \`size\` in ${least}.`
}
