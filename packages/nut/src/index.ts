export { isQualified } from './atoms.ts'
export { compileNut, nutClassName } from './compile.ts'
export { type Evaluation, evaluateNut } from './evaluate.ts'
export { type Item, read as readNut } from './read.ts'
