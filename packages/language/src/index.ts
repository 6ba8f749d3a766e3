export { formatFile, formatJack } from './format/format.ts'
export { LANGUAGE_EXTENSIONS } from './kinds.ts'
export { LanguageService } from './service.ts'
export type * from './types.ts'
