export { type CheckOptions, type CheckResult, checkTranslation } from './translation/check-translation.ts'
export { cellsFromScript } from './translation/set-up.ts'
export * from './tool/index.ts'
