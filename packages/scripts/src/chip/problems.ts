import { counted, error, type Problem, quote, suggest } from '@nandpack/core'
import { BUILT_INS, type Chip, formatPins, isStub, topOf } from '@nandpack/hdl'

export const outOfTurn = (expected: string): Problem =>
  error('script-clock', `A ${quote(expected)} comes next`, '`tick` and `tock` take turns.')

export const tooWide = (name: string, width: number, value: number): Problem =>
  error(
    'script-bad-value',
    `${value} does not fit ${quote(name)}, which has ${counted(width, 'bit')}`,
  )

export const changedPins = ({ name, designs }: Chip, pin: string): Problem => {
  const { inputs = [], outputs = [] } = BUILT_INS.get(name) ?? {}
  return error(
    'script-changed-pins',
    `The script needs the course's pin ${quote(pin)}, and the IN or OUT line of ${quote(designs.at(-1)?.file ?? name)} was changed`,
    `Restore them: IN ${formatPins(inputs)};${outputs.length > 0 ? ` OUT ${formatPins(outputs)};` : ''}`,
  )
}

export const unknownPin = (chip: Chip, pin: string, known: string[]): Problem =>
  error(
    'script-unknown-variable',
    `${quote(chip.name)} has no pin ${quote(pin)}`,
    suggest(pin, known) ?? `The variables are ${known.join(', ')}.`,
  )

export const hiddenPart = (part: string, file: string): Problem =>
  error(
    'script-hidden-part',
    `The script reaches into the built-in ${quote(part)}, which your ${quote(file)} hides`,
    `Move ${quote(file)} out of this folder.`,
  )

export function missingPart(chip: Chip, part: string): Problem {
  const message = `The script reaches into a part ${quote(part)}, and ${quote(chip.name)} has none`
  const empty = chip.designs.find((design) => design !== topOf(chip) && isStub(design))
  const user = chip.designs.findLast(({ parts }) => parts.some(({ name }) => name === 'Register'))
  let remedy = `Use the built-in ${quote(part)}, at any depth.`
  if (empty) remedy = `${quote(empty.file ?? empty.name)} has no parts yet: finish it first.`
  else if (user && /^[AD]Register$/.test(part)) {
    const lines = user.parts.filter(({ name }) => name === 'Register').map(({ line }) => line)
    remedy = `Write ${quote(part)} in place of the \`Register\` that holds ${part[0]}, on line ${lines.sort((a, b) => a - b).join(' or ')} of ${quote(user.file ?? user.name)}. They work alike, but a script can only find the first.`
  }
  return error('script-missing-part', message, remedy)
}

export const keyNotSeen = (
  key: number,
  pin: string,
  value: number,
  hasKeyboard: boolean,
): Problem =>
  error(
    'script-key-not-seen',
    `With key ${key} held and the keyboard's address given, ${quote(pin)} stays ${value}`,
    hasKeyboard
      ? `Address 24576 must bring the output of \`Keyboard\` to ${quote(pin)}.`
      : 'The chip needs a `Keyboard` part.',
  )

export const romTooSmall = (file: string, words: number): Problem =>
  error(
    'script-rom-too-small',
    `${quote(file)} has ${counted(words, 'word')}, more than the ROM holds`,
  )
