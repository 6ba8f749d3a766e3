// For the playground, and not for users.
export { cellsFromScript } from './check/set-up.ts'
export * from './public.ts'
export { isFailure, resultsOf } from './script/run-script.ts'
