import { expect } from 'vitest'
import { matchers, type NandpackMatchers } from './matchers/index.ts'

expect.extend(matchers)

// Vitest's assertions extend Chai's. Its own `Matchers` has other type parameters in each version.
declare global {
  namespace Chai {
    interface Assertion extends NandpackMatchers<void> {}
  }
}

export { matchers, type NandpackMatchers }
