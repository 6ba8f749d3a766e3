export { formatHtml } from './html.ts'
export { FRAME_MS, RECORDING_LIMITS, Recording } from './recording.ts'
export { type Picture, type SpriteOptions, spriteToJack } from './sprite.ts'
