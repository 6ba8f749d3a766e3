import {
  type Commentary,
  type Row,
  renderAsm,
  renderListing,
  renderRows,
} from '@nandpack/assembler'
import { type Program, requireSources, sourceFile } from '@nandpack/core'
import { commandLines } from '@nandpack/vm'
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
