/** The loopback server behind the pages. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, PaneproofError } from '@paneproof/model';

const LOOPBACK = '127.0.0.1';
/** Any other name is a site that has pointed its DNS at this machine. The port differs behind a tunnel. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const STATUS = { ok: 200, forbidden: 403, notFound: 404, wrongMethod: 405, failed: 500 } as const;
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

export interface PageServer {
  url: string;
  close(): Promise<void>;
}

/** Without a port, any free one is taken. */
export async function startServer(port: number | undefined, site: Site): Promise<PageServer> {
  const server = createServer((request, response) => {
    try {
      answer(site, request, response);
    } catch (error) {
      send(response, STATUS.failed, messageOf(error));
    }
  });
  try {
    await once(server.listen(port ?? 0, LOOPBACK), 'listening');
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new PaneproofError('INVALID_ARGUMENT', `cannot listen on port ${port}: ${cause}. Choose another, or none.`);
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function answer(site: Site, { headers, method, url = '' }: IncomingMessage, response: ServerResponse) {
  if (!OWN_HOST.test(headers.host ?? '')) return send(response, STATUS.forbidden, 'Open this page as localhost.');
  if (method !== 'GET' && method !== 'HEAD') return send(response, STATUS.wrongMethod, 'This server only reads.');
  const reply = site(url.replace(/^\/|\?.*/g, ''));
  if (!reply) return send(response, STATUS.notFound, 'Not found.');
  if ('page' in reply) return send(response, STATUS.ok, reply.page, 'text/html; charset=utf-8', PAGE_POLICY);
  send(response, STATUS.ok, reply.file, reply.contentType ?? 'application/octet-stream');
}

function send(response: ServerResponse, status: number, body: string | Buffer, type = TEXT, policy = FILE_POLICY) {
  response.writeHead(status, { ...ALWAYS, 'Content-Type': type, 'Content-Security-Policy': policy }).end(body);
}
