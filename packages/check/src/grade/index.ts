export * from './grade.ts'
export { formatCsv, formatGradescope } from './reports.ts'
export { scriptTestsOf, type TestFolder } from './script-tests.ts'
export { Submission, Unusable } from './submission.ts'
