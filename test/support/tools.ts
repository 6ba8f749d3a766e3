import { readFileSync } from 'node:fs'
import { inRepository } from './repository.ts'

/** An installed tool's script, for Node to run. On Windows, `.bin` holds only files for a shell. */
export function toolScript(packageName: string, command = packageName): string {
  const inPackage = (file: string) => inRepository('node_modules', packageName, file)
  const { bin } = JSON.parse(readFileSync(inPackage('package.json'), 'utf8'))
  return inPackage(bin[command] ?? bin)
}
