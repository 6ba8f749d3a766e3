import { spawn } from 'node:child_process'
import { decodeText } from '@nandpack/builder'
import { onExit } from 'signal-exit'
import { IS_WINDOWS, killGroup, killTree } from './processes.ts'

/** The most that one run may print, and the most that it may write to files. */
export const MAX_OUTPUT_BYTES: number = 32 * 2 ** 20

const DISK_POLL_MS = 100
/** A child that has left the process group may hold the pipes open for ever. */
const DRAIN_MS = 500

/** The shell expands it once, so no character of a path needs escaping. */
const INPUT = IS_WINDOWS ? '"%NANDPACK_INPUT%"' : '"$NANDPACK_INPUT"'

export interface Launch {
  command: string
  argument: string
  cwd: string
  seconds: number
  bytesWritten(): number
  signal: AbortSignal
}

export interface Ending {
  /** Why we ended it, if we did. */
  stopped?: 'hung' | 'flooded'
  /** The exit status, or the name of the signal or system error that ended it. */
  status: number | string
  stdout: string
  stderr: string
}

/** Runs a shell command. None of its processes outlives it, or us. */
export async function launch(options: Launch): Promise<Ending> {
  const { command, argument, cwd, seconds, bytesWritten, signal } = options
  signal.throwIfAborted()
  const child = spawn(`${command.trim()} ${INPUT}`, {
    cwd,
    shell: true,
    // It gets a process group of its own, which one signal can end.
    detached: !IS_WINDOWS,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    // Python would leave `__pycache__` beside a script that is named by its absolute path.
    env: { ...process.env, NANDPACK_INPUT: argument, PYTHONDONTWRITEBYTECODE: '1' },
  })
  // Once the shell has ended, its number may be another process's.
  const kill = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) killTree(child.pid)
  }
  let stopped: Ending['stopped']
  const stop = (reason: Ending['stopped']): void => {
    if (!stopped) kill()
    stopped ??= reason
  }

  let printed = 0
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = []
    stream.on('data', (chunk: Buffer) => {
      printed += chunk.length
      if (printed > MAX_OUTPUT_BYTES) stop('flooded')
      else chunks.push(chunk)
    })
    return chunks
  })
  const timers = [
    setTimeout(() => stop('hung'), seconds * 1000),
    setInterval(() => bytesWritten() > MAX_OUTPUT_BYTES && stop('flooded'), DISK_POLL_MS),
  ]
  const forget = onExit(kill)
  signal.addEventListener('abort', kill)

  const status = await new Promise<Ending['status']>((resolve) => {
    child.on('error', (error) => resolve(error.message))
    child.on('exit', (code, signalName) => {
      const done = (): void => resolve(code ?? signalName ?? 0)
      for (const timer of timers) clearTimeout(timer)
      killGroup(child.pid as number)
      child.on('close', done)
      timers.push(setTimeout(done, DRAIN_MS))
    })
  })
  for (const timer of timers) clearTimeout(timer)
  child.stdout.destroy()
  child.stderr.destroy()
  forget()
  signal.removeEventListener('abort', kill)
  signal.throwIfAborted()
  if (bytesWritten() > MAX_OUTPUT_BYTES) stopped ??= 'flooded'
  const textOf = (chunks: Buffer[]): string => decodeText(Buffer.concat(chunks))
  return { stopped, status, stdout: textOf(stdout), stderr: textOf(stderr) }
}
