// Packs the VS Code extension, with its own copy of the command and the playground: main.ts [FILE]
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { bundleCli } from '../build/cli.ts'
import { bundlePlayground } from '../build/playground.ts'
import { packExtension } from './pack.ts'

const [path = 'build/nandpack.vsix'] = process.argv.slice(2)
const vsix = await packExtension({ cli: await bundleCli(), playground: await bundlePlayground() })
mkdirSync(dirname(path), { recursive: true })
writeFileSync(path, vsix)
console.log(`${path}: ${Math.round(vsix.length / 1024)} KB`)
