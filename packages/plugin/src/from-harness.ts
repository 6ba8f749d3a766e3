// Loaded on demand. A dynamic import of the package itself would keep all of it in the build.
export { canBeCovered, ownFont } from '@nandpack/harness'
