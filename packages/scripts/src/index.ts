// Beyond public.ts, these are for the other packages and the playground, and not for users.

export { chipResult, chipsOf, diagnoseChip, folderOfChip, scriptsOfChip } from './chip-results.ts'
export { fileOperands } from './file-operands.ts'
export { chipNamedBy, GIVEN_CHIP, withImpliedComparison } from './implied.ts'
export { isLoadedFromElsewhere, readersOf, scriptsThatLoad, withNamedFiles } from './named-files.ts'
export { parseScript } from './parse.ts'
export { missingFile } from './problems.ts'
export * from './public.ts'
export { isFailure, resultsOf } from './run-script.ts'
export { splitIndex } from './target.ts'
