/** Ends a tool's processes. All of it is synchronous, so that it can run while we exit. */
import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'

export const IS_WINDOWS: boolean = process.platform === 'win32'

/** What is left of the process group that `pid` led. Windows has no such groups. */
export function killGroup(pid: number): void {
  if (!IS_WINDOWS) send(-pid, 'SIGKILL')
}

/** A running process and its descendants, also those that have started groups of their own. */
export function killTree(pid: number): void {
  if (IS_WINDOWS) {
    spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f'], { windowsHide: true })
    return
  }
  // Stopped, it can neither write nor start more children while they are listed.
  send(-pid, 'SIGSTOP')
  const tree = new Set([pid])
  const all = listProcesses()
  for (const member of tree) for (const [id, parent] of all) if (parent === member) tree.add(id)
  for (const member of tree) send(member, 'SIGKILL')
  killGroup(pid)
}

/** Each process's number, and its parent's. Small Linux containers have no `ps`. */
function listProcesses(): number[][] {
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' })
    return (stdout ?? '').split('\n').map((row) => row.trim().split(/\s+/).map(Number))
  }
  const ids = readdirSync('/proc').filter((name) => /^\d+$/.test(name))
  return ids.flatMap((id) => {
    try {
      const [, parent] = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/status`, 'utf8')) ?? []
      return [[Number(id), Number(parent)]]
    } catch {
      return []
    }
  })
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal)
  } catch {
    // It has ended already.
  }
}
