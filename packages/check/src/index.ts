export * from './tool/index.ts'
export { type CheckOptions, checkTranslation } from './translation/check-translation.ts'
export type { CheckResult } from './translation/result.ts'
export { cellsFromScript } from './translation/set-up.ts'
