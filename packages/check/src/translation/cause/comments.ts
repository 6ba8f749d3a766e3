import type { Command } from '@nandpack/vm'
import { type Assembly, lineAt, plain } from '../assembly.ts'

/** How people word commands and segments, beyond the book's own names. */
const SYNONYMS: Record<string, RegExp> = {
  add: /^(add(ition|ing)?|plus|sum)$/,
  sub: /^(sub(tract\w*)?|minus)$/,
  neg: /^neg(at\w+)?$/,
  eq: /^eq(ual\w*)?$/,
  gt: /^(gt|greater)$/,
  lt: /^(lt|less)$/,
  goto: /^(goto|jump)$/,
  'if-goto': /^(if|ifgoto|conditional)$/,
  function: /^(func(tion)?|def(ine)?)$/,
  return: /^ret(urn(ing)?)?$/,
  push: /^push(ing)?$/,
  pop: /^pop(ping)?$/,
  call: /^call(ing)?$/,
  constant: /^const(ant)?$/,
  local: /^(local|lcl)$/,
  argument: /^arg(ument)?$/,
  pointer: /^(pointer|ptr)$/,
  temp: /^te?mp$/,
}

/** `writePush(C_PUSH, local, 2)` gives write, push, c, push, local and 2. */
const wordsOf = (comment: string): string[] =>
  comment
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z]+|\d+/g) ?? []

function names(comment: string, command: Command): boolean {
  const words = wordsOf(comment)
  const has = (word: string): boolean =>
    words.some((each) => each === word || SYNONYMS[word]?.test(each))
  if (!has(command.op)) return false
  if ('segment' in command) return has(command.segment) && has(String(command.index))
  if ('name' in command) return plain(comment).includes(plain(command.name))
  if ('label' in command) return plain(comment).includes(plain(command.label))
  // In a longer comment, `and`, `or` and `not` are probably just English.
  return words.filter((word) => /^[a-z]{2}/.test(word)).length <= 4
}

/**
 * The first address from `first` to `last` with a comment above or beside it that names the command.
 * It is only a hint: any comment may be missing or misleading.
 */
export function findComment(
  assembly: Assembly,
  command: Command,
  first: number,
  last: number,
): number | undefined {
  const { program, lines } = assembly
  const lineOf = (address: number): number =>
    address < 0 ? 0 : (lineAt(assembly, address) ?? lines.length)
  for (let address = first; address <= Math.min(last, program.rom.length); address++) {
    for (const line of lines.slice(lineOf(address - 1), lineOf(address))) {
      const at = line.indexOf('//')
      if (at >= 0 && names(line.slice(at + 2), command)) return address
    }
  }
  return undefined
}
