import { resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { counted, printable, SP, STACK_BASE } from '@nandpack/core'
import {
  createHarness,
  formatFault,
  type Harness,
  type Machine,
  type RunResult,
} from '@nandpack/harness'
import { beginCoverage } from '../coverage.ts'
import { printDiagnostics, withinFolder } from '../diagnostics.ts'
import { EXIT, UsageError } from '../errors.ts'
import type { GifRun } from '../gif.ts'
import type { Invocation } from '../invocation.ts'
import { announceChecks, leaksOf, printLeaks } from '../memory-report.ts'
import { requireOutput, writeOutput } from '../output.ts'
import { createBuilder, readProgram, requirePrograms } from '../programs.ts'
import { parseCells, parseCycles, prepare } from '../run-flags.ts'
import { stopwatch } from '../stopwatch.ts'
import {
  colors,
  errorColors,
  print,
  printError,
  printJson,
  showPath,
  showProgress,
} from '../terminal.ts'
import { duration } from '../wording.ts'

/** Between slices we look for Ctrl-C. The interpreter takes some hundredths of a second for one. */
const SLICE = 10_000_000
const PATIENCE_MS = 500

const ENDINGS = {
  halt: 'Halted',
  limit: 'Stopped',
  breakpoint: 'Stopped',
  fault: 'Faulted',
  interrupted: 'Interrupted',
}

interface Ending {
  reason: RunResult['reason'] | 'interrupted'
  ms: number
}

export default async function run(invocation: Invocation): Promise<boolean> {
  const { paths, flags, options, sequence } = invocation
  requirePrograms(paths)
  requireOutput('--screen', flags.screen, '.png')
  const needsOurs = (['check-memory', 'profile', 'coverage'] as const).find((flag) => flags[flag])
  if (flags.chips !== undefined && needsOurs) {
    throw new UsageError(`--${needsOurs} needs our own CPU, so it does not go with --chips`)
  }
  requireOutput('--gif', flags.gif, '.gif')
  const endCoverage = beginCoverage(invocation)
  const limit = flags.cycles === undefined ? Infinity : parseCycles('--cycles', flags.cycles)
  const sources = readProgram(paths[0], flags)
  const { program } = withinFolder(sources.folder, () =>
    createBuilder(flags).compile(sources, options),
  )
  printDiagnostics(program.warnings, sources.folder)

  const { folder, osFolder } = sources
  if (flags['check-memory']) announceChecks(program)
  const located = { ...program, folder, osFolder }
  const own =
    flags.chips === undefined
      ? undefined
      : (await import('../own-computer.ts')).startOwnComputer(located, flags.chips)
  const harness = own ? undefined : createHarness(located, { checkMemory: flags['check-memory'] })
  const machine = withStack(own?.machine ?? (harness as Harness))
  const cells = (flags.ram ?? []).flatMap((range) => parseCells(range, machine))
  prepare(machine, sequence)
  if (flags.profile) harness?.debug.startProfile()
  const gif = flags.gif
    ? new (await import('../gif.ts')).GifRun(machine, harness, limit)
    : undefined
  const { reason, ms } = await runInSlices(machine, limit, gif)

  const { cycles, fault } = machine
  const ram = cells.map((cell) => machine.peek(cell))
  const text = machine.text()
  const profile = flags.profile ? harness?.debug.profile({ withoutWaiting: true }) : undefined
  const leaks =
    harness &&
    leaksOf(harness, () => {
      const again = withStack(createHarness(program, { checkMemory: true }))
      prepare(again, sequence)
      return again
    })
  const chips = own?.report()
  if (flags.json)
    printJson({ reason, cycles, ms, ram, text, fault: fault?.message, leaks, profile, ...chips })
  else {
    if (text) print(`${text.replace(/^\n+/, '')}\n`)
    for (const [index, cell] of cells.entries()) {
      print(`${typeof cell === 'number' ? `RAM[${cell}]` : printable(cell)} = ${ram[index]}`)
    }
    print(`${ENDINGS[reason]} after ${counted(cycles, 'cycle')} ${colors.dim(`(${duration(ms)})`)}`)
  }
  if (fault) printError(`${errorColors.red('fault:')} ${formatFault(fault)}`)
  printLeaks(leaks)
  if (profile && !flags.json) {
    print((await import('../profile-report.ts')).formatProfile(machine.program, profile))
  }
  endCoverage()
  if (flags.screen) {
    writeOutput(flags.screen, (await import('../png.ts')).screenPng(machine.pixels()))
    if (!flags.json) print(`The screen is in ${showPath(resolve(flags.screen))}`)
  }
  if (flags.gif) {
    gif?.write(flags.gif)
    if (!flags.json) print(`The recording is in ${showPath(resolve(flags.gif))}`)
  }
  if (reason === 'interrupted') process.exitCode = EXIT.interrupted
  return !fault && !chips?.difference
}

/** Compiled code with no bootstrap needs a stack too. The course's VM emulator gives it this one. */
function withStack<Started extends Machine>(machine: Started): Started {
  if (machine.program.stackLimit !== undefined) machine.poke(SP, STACK_BASE)
  return machine
}

async function runInSlices(machine: Machine, limit: number, gif?: GifRun): Promise<Ending> {
  let isInterrupted = false
  const interrupt = (): void => {
    isInterrupted = true
  }
  process.once('SIGINT', interrupt)
  const elapsed = stopwatch()
  try {
    while (!isInterrupted) {
      const { reason } = (gif ?? machine).run({ cycles: Math.min(SLICE, limit - machine.cycles) })
      if (reason !== 'limit' || machine.cycles >= limit) return { reason, ms: elapsed() }
      if (elapsed() > PATIENCE_MS)
        showProgress(`${counted(machine.cycles, 'cycle')} so far. Ctrl-C stops.`)
      await setImmediate()
    }
    return { reason: 'interrupted', ms: elapsed() }
  } finally {
    process.off('SIGINT', interrupt)
  }
}
