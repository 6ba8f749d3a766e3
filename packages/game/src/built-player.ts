/** scripts/build/player.ts puts the minified player/main.ts and player/style.css here. */
export const PLAYER: { script: string; style: string } | undefined = undefined
