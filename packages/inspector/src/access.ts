/** Who may reach a server of ours: this machine alone, and for one that can act, only who holds its token. */
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingHttpHeaders, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { invalid, messageOf } from '@paneproof/model';

const LOOPBACK = '127.0.0.1';
/** Any other name is a site that has pointed its DNS at this machine. The port differs behind a tunnel. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const TOKEN_BYTES = 24;

export interface PageServer {
  url: string;
  close(): Promise<void>;
}

/** Without a port, any free one is taken. */
export async function listenOnLoopback(server: Server, port: number | undefined): Promise<PageServer> {
  try {
    await once(server.listen(port ?? 0, LOOPBACK), 'listening');
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw invalid(`cannot listen on port ${port}: ${cause}. Choose another, or none.`);
  }
  let closed: Promise<unknown> | undefined;
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      closed ??= once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Why a request counts as another site's, if it does. A program sends no Origin, and our own page sends its own. */
export function whyForeign({ host = '', origin }: IncomingHttpHeaders): string | undefined {
  if (!OWN_HOST.test(host)) return 'Open this page as localhost.';
  const isOwn = origin === undefined || origin.toLowerCase() === `http://${host.toLowerCase()}`;
  return isOwn ? undefined : 'Requests from other sites are refused.';
}

/** A secret for one run, fit for an address or a header. */
export function makeToken(): string {
  return randomBytes(TOKEN_BYTES).toString('hex');
}

/** It takes as long for a near miss as for any other. */
export function isToken(given: string | undefined, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given ?? ''), digest(token));
}
