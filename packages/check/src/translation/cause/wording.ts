import { counted, disassemble, quote, SP, TEMP, TEMP_COUNT, THAT } from '@nandpack/core'
import { type Command, SEGMENT_POINTERS } from '@nandpack/vm'
import { lineAt, symbolAt } from '../assembly.ts'
import { POINTER_NAMES } from '../pointers.ts'
import type { Step } from '../reference-run.ts'
import type { Runs } from '../runs.ts'
import type { Culprit } from './culprit.ts'
import { isJump } from './executed.ts'
import { inputsOf, isCopy, resultOf, valueIn } from './follow-back.ts'
import type { Difference, Stretch } from './stretch.ts'

const RESULTS = {
  add: 'x + y',
  sub: 'x - y',
  and: 'x & y',
  or: 'x | y',
  eq: '-1 if x = y, and 0 if not',
  gt: '-1 if x > y, and 0 if not',
  lt: '-1 if x < y, and 0 if not',
}

/** What the book asks of a command. */
export function ruleFor(command: Command): string {
  const must = `\`${command.op}\` must`
  switch (command.op) {
    case 'push':
    case 'pop': {
      const { segment, index } = command
      if (segment === 'constant') return `It must store ${index} at SP, and add 1 to SP.`
      let cell = `the cell named \`File.${index}\``
      if (segment === 'temp') cell = `RAM[${TEMP + index}]`
      else if (segment === 'pointer') cell = index === 0 ? 'THIS (RAM[3])' : 'THAT (RAM[4])'
      else if (segment !== 'static') {
        cell = `RAM[${POINTER_NAMES[SEGMENT_POINTERS[segment]]} + ${index}]`
      }
      return command.op === 'push'
        ? `It must copy ${cell} to the cell at SP, and add 1 to SP.`
        : `It must take 1 from SP, and copy the value there to ${cell}.`
    }
    case 'neg':
    case 'not':
      return `${must} replace the top value, y, with ${command.op === 'neg' ? '-' : '!'}y.`
    case 'label':
    case 'goto':
      return `\`goto\` must always jump to its label, and change nothing.`
    case 'if-goto':
      return `${must} pop a value, and jump unless it is 0.`
    case 'function':
      return `${must} push ${counted(command.count, 'zero')} here, and change nothing else.`
    case 'call':
      return `${must} push the return address, LCL, ARG, THIS and THAT, set ARG and LCL, and jump to the function.`
    case 'return':
      return `${must} store the result at ARG, set SP just above it, restore THAT, THIS, ARG and LCL, and jump to the return address.`
    default:
      return `${must} pop y, then x, and push ${RESULTS[command.op]}.`
  }
}

/** Such as "With x = 4 and y = 9, it". */
export function given({ command, operands }: Step): string {
  if (operands.length === 2) return `With x = ${operands[0]} and y = ${operands[1]}, it`
  const takesOne = operands.length === 1 && command.op !== 'return'
  return takesOne ? `With ${operands[0]} on top of the stack, it` : 'It'
}

function cellName({ reference, statics }: Runs, { cell, address }: Difference): string {
  const inRam = cell === undefined ? '' : ` (RAM[${cell}])`
  const named = statics.at(address)
  if (address <= THAT) return POINTER_NAMES[address]
  if (named) return `\`static ${named.index}\`${inRam}`
  if (address < TEMP + TEMP_COUNT) return `\`temp ${address - TEMP}\`${inRam}`
  return address === reference.vm.ram[SP] - 1 ? `the stack's top cell${inRam}` : `RAM[${cell}]`
}

/** What happened against what should have, as the rest of a sentence. */
export function outcome(
  runs: Runs,
  { steps, executed }: Stretch,
  difference: Difference | undefined,
  culprit: Culprit,
): string {
  const { cpu } = runs.translation
  if (culprit.role === 'faults') return `uses address ${cpu.a & 0xffff}, which is outside memory`
  if (difference) {
    const { cell, expected, actual } = difference
    const name = cellName(runs, difference)
    return cell === undefined
      ? `does not leave ${expected} in ${name}, nor in any cell from 16 to 255`
      : `leaves ${actual} in ${name}, which should be ${expected}`
  }
  const { command, operands } = steps[steps.length - 1]
  const last = executed.at(-1)
  const line = lineAt(runs.assembly, cpu.pc)
  const symbol = last && symbolAt(runs.assembly, last.address - 1)
  let place = line ? `line ${line}` : `ROM[${cpu.pc}], past the end of the program`
  if (symbol) place = `${quote(symbol)} (${place})`
  let did = last?.target === undefined ? 'does not jump' : `jumps to ${place}`
  if (!executed.some(({ word }) => isJump(word))) did = 'never jumps'
  let should = 'go on to the next command'
  if (command.op === 'return') should = 'jump to the return address'
  else if (command.op === 'call') should = `jump to ${quote(command.name)}`
  else if ('label' in command && operands[0] !== 0) should = `jump to ${quote(command.label)}`
  else if (last?.target === undefined) did = 'does not come to an end'
  return `${did}, but should ${should}`
}

/** The part that one instruction played. */
export function part({ assembly }: Runs, { address, role, executed }: Culprit): string {
  if (!executed || role === 'omits') return ''
  const symbol = symbolAt(assembly, address)
  const text = symbol ? `@${symbol}` : disassemble(executed.word)
  const subject = `${quote(text ?? '')} on line ${lineAt(assembly, address)}`
  const inputs = inputsOf(executed).map((name) => `${name} = ${valueIn(executed, name)}`)
  const from = inputs.length > 0 ? `, with ${inputs.join(' and ')}` : ''
  if (role === 'strays') return `${subject} writes ${resultOf(executed)} to RAM[${executed.a}].`
  if (role === 'decides') return inputs.length > 0 ? `${subject} decides that${from}.` : ''
  if (isCopy(executed) && inputsOf(executed)[0] === 'M') {
    return `${subject} reads that value from RAM[${executed.a}].`
  }
  return `${subject} makes ${resultOf(executed)}${from}.`
}
