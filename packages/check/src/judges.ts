import type { OsJudge, ToolJudge } from './tool/judge.ts'
import type { ToolKind } from './tool/tool.ts'

export type WorkKind = ToolKind | 'os'

type Judges = Record<ToolKind, () => Promise<ToolJudge>> & { os(): Promise<OsJudge> }

/** Each is loaded only when it is used. */
export const JUDGES: Judges = {
  translator: async () => (await import('./translator/judge.ts')).judgeTranslator,
  assembler: async () => (await import('./assembler/judge.ts')).judgeAssembler,
  analyzer: async () => (await import('./analyzer/judge.ts')).judgeAnalyzer,
  compiler: async () => (await import('./compiler/judge.ts')).judgeCompiler,
  os: async () => (await import('./os/judge-os.ts')).judgeOs,
}
