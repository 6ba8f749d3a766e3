import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { causeOf, isSystemError, Refusal } from '../errors.ts'
import { type Page, PROGRAMS_PATH } from './page.ts'
import type { ServedPrograms } from './served-programs.ts'

const LOOPBACK = '127.0.0.1'
/** Browsers keep drafts by port, so it is the same one whenever that is free. */
const DEFAULT_PORT = 4816
const PORTS_TRIED = 20

const HEADERS = {
  'cache-control': 'no-cache',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
}
/** An asset's name has its hash. From the browser's cache, a worker starts after we have gone. */
const KEPT = { 'cache-control': 'max-age=31536000, immutable' }

/** Another site can point its own name at loopback, and would then count as our origin. */
const isLocalName = (host = ''): boolean => /^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(host)

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { ...HEADERS, 'content-type': 'text/plain' }).end(text)
}

/** Server-sent events. A tab that is not reading is sent only the latest of each, once it is. */
function streamPrograms(response: ServerResponse, programs: ServedPrograms, id: string): void {
  // A proxy that compresses, as code-server's does, would hold the events back.
  const uncompressed = { 'cache-control': 'no-cache, no-transform' }
  response.writeHead(200, { ...HEADERS, ...uncompressed, 'content-type': 'text/event-stream' })
  response.write('retry: 500\n\n')
  const waiting = new Map<string, string>()
  function flush(): void {
    for (const [event, json] of waiting) response.write(`event: ${event}\ndata: ${json}\n\n`)
    waiting.clear()
  }
  const unfollow = programs.follow(id, (event, json) => {
    waiting.set(event, json)
    if (!response.writableNeedDrain) flush()
  })
  response.on('drain', flush).on('close', unfollow)
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  for (let tried = 0; ; tried++) {
    const candidate = port ?? DEFAULT_PORT + tried
    try {
      await once(server.listen(candidate, LOOPBACK), 'listening')
      return
    } catch (error) {
      if (!isSystemError(error)) throw error
      if (port === undefined && error.code === 'EADDRINUSE' && tried < PORTS_TRIED) continue
      throw new Refusal(
        `Cannot listen on port ${candidate}: ${causeOf(error)}. Try another --port.`,
      )
    }
  }
}

/** Serves the page and the programs' files on loopback. Resolves to the page's address. */
export async function serve(page: Page, programs: ServedPrograms, port?: number): Promise<string> {
  function answer({ method, headers, url = '' }: IncomingMessage, response: ServerResponse): void {
    const [path, query] = url.split('?')
    const file = page.get(path)
    if (!isLocalName(headers.host)) refuse(response, 403, 'Use the address that nandpack printed')
    else if (method !== 'GET' && method !== 'HEAD') refuse(response, 405, 'Nothing is written')
    else if (file) {
      const type = `${file.type}; charset=utf-8`
      const headers = { ...HEADERS, ...(path !== '/' && KEPT), 'content-type': type }
      response.writeHead(200, headers).end(file.body)
    } else if (path === PROGRAMS_PATH && method === 'GET') {
      streamPrograms(response, programs, new URLSearchParams(query).get('open') ?? '')
    } else refuse(response, 404, 'Not found')
  }

  const server = createServer(answer)
  await listen(server, port)
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`
}
