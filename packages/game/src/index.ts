export { formatHtml } from './html.ts'
export { type Picture, rowsOf } from './picture.ts'
export { FRAME_MS, RECORDING_LIMITS, Recording } from './recording.ts'
export { type SpriteOptions, spriteToJack } from './sprite.ts'
