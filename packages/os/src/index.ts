export * from './error-codes.ts'
export { BLOCK_CHARACTER, fontGlyphs, TEXT_GRID } from './font.ts'
export * from './key-codes.ts'
export * from './sources.ts'
