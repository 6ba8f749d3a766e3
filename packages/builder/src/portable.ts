// The part of the builder that needs no Node API, and so runs in a page too.

export { isBuildOutput } from './build-output.ts'
export { Cache } from './cache.ts'
export { compileCached } from './compile-cached.ts'
export { decodeText } from './decode-text.ts'
export { isChipFolder, isProgramPath, isSkippedFolder, programsOfTree } from './discovery.ts'
