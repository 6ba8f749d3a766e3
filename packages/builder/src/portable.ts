// The part of the builder that needs no Node API, and so runs in a page too.
export { decodeText } from './decode-text.ts'
