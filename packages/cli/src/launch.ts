#!/usr/bin/env node
// The bin. It holds no more, because Node caches only the code that is loaded after this call.

// Node has it from 22.8 on.
const modules: object & { enableCompileCache?(): void } = process.getBuiltinModule('node:module')
modules.enableCompileCache?.()

import('./main.ts').then(({ main }) => main(process.argv.slice(2)))
