export { type Analysis, Analyzer, analyze } from './analyze/analyze.ts'
export type { Reading } from './analyze/reading.ts'
export type { SourceSymbol } from './analyze/symbols.ts'
export { compile } from './compile.ts'
export { type CompiledFile, compileFile, type FileCompiler } from './compile-file.ts'
export {
  CODE_EXTENSIONS,
  isProgramFile,
  isSourceFile,
  SCRIPT_EXTENSIONS,
} from './file-kinds.ts'
export { assemblyRows, formatAsm, formatHack, formatListing } from './format.ts'
export { type CompileOptions, optionsFor } from './input.ts'
export { compileLibrary } from './library.ts'
export { loadModules, modulesOf, staticAddresses, textOf } from './modules.ts'
export { osTexts } from './os.ts'
export { analyzeFlow, labelIndexes } from './translator/flow.ts'
export { registersAt, stackPointerAt } from './translator/registers-at.ts'
export {
  classUnderTest,
  namesInUse,
  otherVersionAbove,
  ownFilesOf,
  placesAbove,
  standInFor,
  withClassFromAbove,
} from './under-test.ts'
export { differingVmFiles, sourceGroups } from './units.ts'
