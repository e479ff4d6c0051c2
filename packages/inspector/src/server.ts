/** The loopback server behind the pages. */
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { messageOf } from '@paneproof/model';
import { listenOnLoopback, type PageServer, whyForeign } from './access.js';

export const STATUS = { ok: 200, forbidden: 403, notFound: 404, wrongMethod: 405, failed: 500 } as const;
const TEXT = 'text/plain; charset=utf-8';

const ALWAYS = {
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};
/** A page carries the rest of its policy itself, which then also holds without a server. */
const PAGE_POLICY = "frame-ancestors 'none'";
const FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; sandbox allow-downloads";

/** One of our pages, or a file in which nothing may run. A file without a type is offered for download. */
export type Reply = { page: string | Buffer } | { file: string | Buffer; contentType?: string };

/** Answers for an address, which has no leading slash and is not decoded. */
export type Site = (address: string) => Reply | undefined;

type Handler = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

/** The handler gets no request from another site. Without a port, any free one is taken. */
export function startServer(port: number | undefined, handle: Handler): Promise<PageServer> {
  const server = createServer(async (request, response) => {
    try {
      const refusal = whyForeign(request.headers);
      if (refusal) return send(response, STATUS.forbidden, refusal);
      await handle(request, response);
    } catch (error) {
      send(response, STATUS.failed, messageOf(error));
    }
  });
  return listenOnLoopback(server, port);
}

/** A server that only reads. */
export function serveSite(port: number | undefined, site: Site): Promise<PageServer> {
  return startServer(port, (request, response) => answer(site, request, response));
}

function answer(site: Site, { method, url = '' }: IncomingMessage, response: ServerResponse) {
  if (method !== 'GET' && method !== 'HEAD') return send(response, STATUS.wrongMethod, 'This server only reads.');
  const reply = site(url.replace(/^\/|\?.*/g, ''));
  if (!reply) return send(response, STATUS.notFound, 'Not found.');
  if ('page' in reply) return sendPage(response, reply.page);
  send(response, STATUS.ok, reply.file, reply.contentType ?? 'application/octet-stream');
}

export function sendPage(response: ServerResponse, page: string | Buffer): void {
  send(response, STATUS.ok, page, 'text/html; charset=utf-8', PAGE_POLICY);
}

export function send(
  response: ServerResponse,
  status: number,
  body: string | Buffer,
  type = TEXT,
  policy = FILE_POLICY,
) {
  response.writeHead(status, { ...ALWAYS, 'Content-Type': type, 'Content-Security-Policy': policy }).end(body);
}
