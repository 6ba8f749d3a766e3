export { type CheckOptions, type CheckResult, checkTranslation } from './check-translation.ts'
export { cellsFromScript } from './set-up.ts'
export * from './tool/index.ts'
