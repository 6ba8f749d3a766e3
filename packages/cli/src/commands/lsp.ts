import { createConnection } from 'vscode-languageserver/node'
import type { Invocation } from '../invocation.ts'
import { serve } from '../lsp/server.ts'

/** The connection keeps the process alive, and ends it when the editor says so or goes away. */
export default function lsp({ options }: Invocation): boolean {
  const connection = createConnection(process.stdin, process.stdout)
  serve(connection, options)
  connection.listen()
  return true
}
