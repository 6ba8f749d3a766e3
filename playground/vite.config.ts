import nandpack from 'nandpack/vite'
import { defineConfig } from 'vite'
import { builtPlayer } from '../scripts/build/player.ts'

export default defineConfig({
  base: './',
  // The page edits its examples.
  plugins: [nandpack({ sources: true }), { ...builtPlayer(), apply: 'serve' }],
  // It shows an example's errors itself, in the editor that Vite's overlay would cover.
  server: { hmr: { overlay: false } },
  resolve: { tsconfigPaths: true },
  worker: { format: 'es', plugins: () => [builtPlayer()] },
  build: { outDir: '../dist/playground', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
})
