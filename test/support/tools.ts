// On Windows, a tool's command is a file that only a shell runs. These scripts are for Node to run.
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { inRepository } from './repository.ts'

const PACKAGES: Record<string, string> = { tsc: 'typescript', attw: '@arethetypeswrong/cli' }

export function toolScript(command: string): string {
  const inPackage = (file: string) =>
    inRepository('node_modules', PACKAGES[command] ?? command, file)
  const { bin } = JSON.parse(readFileSync(inPackage('package.json'), 'utf8'))
  return inPackage(bin[command] ?? bin)
}

/** Elsewhere than on Windows, `npm` on the PATH is a link to the script. */
export function npmScript(): string {
  const name = process.platform === 'win32' ? 'node_modules/npm/bin/npm-cli.js' : 'npm'
  const folders = [dirname(process.execPath), ...(process.env.PATH ?? '').split(delimiter)]
  const script = folders.map((folder) => join(folder, name)).find(existsSync)
  if (!script) throw new Error('npm is neither beside Node nor on the PATH')
  return script
}
