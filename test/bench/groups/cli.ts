import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Case, type Figure, time, timeProcess, times } from '../measure.ts'
import { BIN, runNode, runPeer } from '../processes.ts'
import { settings } from '../settings.ts'
import { Copy, isRun, STATES, type Subject, sampleOf } from '../subjects.ts'

/** Times the command, then each peer's on the same files. */
async function timeCommand(
  copy: Copy,
  args: string[],
  peers: string[] = [],
  prepare?: () => void,
): Promise<Figure> {
  const figure = await timeProcess([BIN, ...args], copy.root, prepare)
  const notes = [figure.note]
  for (const [index, command] of peers.entries()) {
    const { value } = await time(() => runPeer(command, { path: copy.folder, name: args[1] }))
    notes.push(
      `${times(value / figure.value)} as fast as peer ${index + 1} (${value.toFixed(0)} ms)`,
    )
  }
  return { ...figure, note: notes.join(', ') }
}

function timeCheck(copy: Copy, name: string): Promise<Figure> {
  runNode([BIN, 'build', name, '--optimize', 'none', '--no-cache'], copy.root)
  return timeCommand(copy, ['check', name, join('build', `${name}.asm`)])
}

/** A translator that costs next to nothing: it builds each program once, and then copies that. */
const REPLAYING_TRANSLATOR = `file=\${1##*/}; name=\${file%.vm}; kept="$KEPT/$name.asm"
[ -f "$kept" ] || "$NODE" "$NANDPACK" build "$1" --optimize none --os none --no-cache -o "$KEPT" >&2
exec cat "$kept"
`

/** A whole check of a right translator, so that the time is ours but for starting a shell. */
async function timeTranslatorCheck(): Promise<Figure> {
  const root = mkdtempSync(join(tmpdir(), 'nandpack-bench-'))
  process.once('exit', () => rmSync(root, { recursive: true, force: true }))
  writeFileSync(join(root, 'translate.sh'), REPLAYING_TRANSLATOR)
  Object.assign(process.env, { KEPT: join(root, 'kept'), NODE: process.execPath, NANDPACK: BIN })
  return timeProcess([BIN, 'check', '--translator', 'sh translate.sh'], root)
}

/** Whole processes. */
export function cli(subjects: Subject[]): Case[] {
  const builds = STATES.flatMap((state) =>
    sampleOf(subjects).map(
      ([subject, mode]): Case => ({
        feature: `build ${state} ${mode}`,
        subject: subject.name,
        measure() {
          const copy = new Copy(subject)
          const cache = state === 'cold' ? ['--no-cache'] : ['--cache-dir', 'cache']
          const args = ['build', subject.name, '--optimize', mode, ...cache]
          const peers = state === 'cold' ? settings.peer : []
          return timeCommand(copy, args, peers, state === 'one-file' ? copy.edit : undefined)
        },
      }),
    ),
  )
  const others = subjects.filter(isRun).flatMap((subject) => {
    const { name, folder, hasSources } = subject
    const command =
      (verb: string, flags: string[], peers?: string[]): Case['measure'] =>
      () =>
        timeCommand(new Copy(subject), [verb, name, '--no-cache', ...flags], peers)
    const hasScripts = readdirSync(folder).some((file) => file.endsWith('.tst'))
    const hasJack = readdirSync(folder).some((file) => file.endsWith('.jack'))
    const measures = {
      'build --listing': command('build', ['--listing']),
      run: command('run', ['--cycles', String(settings.cycles)]),
      ...(hasScripts && { test: command('test', [], settings['peer-test']) }),
      ...(hasJack && { format: command('format', []) }),
      ...(hasSources && { check: () => timeCheck(new Copy(subject), name) }),
    }
    return Object.entries(measures).map(([feature, measure]) => ({
      feature,
      subject: name,
      measure,
    }))
  })
  const judging = { feature: 'check --translator', subject: 'suite', measure: timeTranslatorCheck }
  return [...builds, ...others, judging]
}
