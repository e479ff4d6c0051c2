/** `POST /api/v1/COMMAND` with the input as its body, on loopback, for whoever has the token. */
import { createServer, type IncomingMessage } from 'node:http';
import { isToken, listenOnLoopback, makeToken, type PageServer, whyForeign } from '@paneproof/inspector';
import { invalid, PaneproofError, readAtMost } from '@paneproof/model';
import { jsonSchemaOf } from '../reference.js';
import { type Envelope, type Failure, failed, withExtra } from '../reply.js';
import { commandNamed, parseJson, REQUEST_LIMIT, tooLarge } from '../request.js';
import { COMMANDS } from '../table.js';
import type { Caller, Service } from '../workbench.js';

const BASE = '/api/v1/';
const SHORTEST_TOKEN = 16;
const STATUS = {
  ok: 200,
  badRequest: 400,
  unauthorized: 401,
  forbidden: 403,
  notFound: 404,
  wrongMethod: 405,
  tooLarge: 413,
  commandFailed: 422,
  fault: 500,
} as const;
const BY_CODE: Partial<Record<Failure['code'], number>> = {
  INVALID_ARGUMENT: STATUS.badRequest,
  INVALID_SELECTOR: STATUS.badRequest,
  INTERNAL_ERROR: STATUS.fault,
};

interface Answer {
  status: number;
  envelope: Envelope;
  headers?: Record<string, string>;
}

export async function serveHttp(
  service: Service,
  caller: Caller,
  { port, token = makeToken() }: { port?: number; token?: string },
): Promise<PageServer & { token: string }> {
  if (token.length < SHORTEST_TOKEN || !/^[!-~]+$/.test(token))
    throw invalid(`a token must have at least ${SHORTEST_TOKEN} ASCII characters, and no space`);
  const server = createServer(async (request, response) => {
    const gone = new AbortController();
    response.once('close', () => gone.abort());
    const { status, envelope, headers } =
      refuse(request, token) ??
      (await answer(request, service, { ...caller, signal: gone.signal }).catch((error) =>
        toAnswer(failed(error).envelope),
      ));
    const own = { 'content-type': 'application/json; charset=utf-8', 'cache-control': 'no-store' };
    response.writeHead(status, { ...own, 'x-content-type-options': 'nosniff', ...headers });
    response.end(`${JSON.stringify(envelope)}\n`);
  });
  return { ...(await listenOnLoopback(server, port)), token };
}

function refuse({ headers }: IncomingMessage, token: string): Answer | undefined {
  const denied = (status: number, message: string, suggestion: string): Answer =>
    failure(status, withExtra(new PaneproofError('ACCESS_DENIED', message), { suggestion }));
  if (whyForeign(headers))
    return denied(
      STATUS.forbidden,
      'the Host or Origin is foreign',
      'Ask 127.0.0.1 or localhost, and not from a web page.',
    );
  if (isToken(/^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1], token)) return undefined;
  const suggestion = 'Send "Authorization: Bearer TOKEN", with the token that the server printed.';
  const refusal = denied(STATUS.unauthorized, 'the token is missing or wrong', suggestion);
  return { ...refusal, headers: { 'www-authenticate': 'Bearer' } };
}

async function answer(request: IncomingMessage, service: Service, caller: Caller): Promise<Answer> {
  const [route = '', query] = (request.url ?? '').split('?');
  const isList = route === `${BASE}commands`;
  let name = COMMANDS.find(({ routes }) => routes?.includes(route))?.name;
  try {
    if (!route.startsWith(BASE) && !name) throw invalid(`there is no such path. Commands are at ${BASE}COMMAND.`);
    name ??= isList ? undefined : commandNamed(route.slice(BASE.length)).name;
  } catch (error) {
    return failure(STATUS.notFound, error);
  }
  const allow = isList ? 'GET' : 'POST';
  if (request.method !== allow)
    return { ...failure(STATUS.wrongMethod, invalid(`this path takes ${allow}`)), headers: { allow } };
  if (query) throw invalid('the input goes in the body, as JSON, and not in the address');
  if (isList) return toAnswer({ ok: true, data: { commands: listCommands() } });

  const chunks = await readAtMost(request, REQUEST_LIMIT);
  if (!chunks) return failure(STATUS.tooLarge, tooLarge());
  const body = Buffer.concat(chunks);
  return toAnswer((await service.handle(name, String(body).trim() === '' ? {} : parseJson(body), caller)).envelope);
}

function listCommands(): object[] {
  return COMMANDS.map((command) => {
    const { name, summary, description, routes = [] } = command;
    return { name, summary, description, paths: [BASE + name, ...routes], input: jsonSchemaOf(command) };
  });
}

function failure(status: number, error: unknown): Answer {
  return { status, envelope: failed(error).envelope };
}

function toAnswer(envelope: Envelope): Answer {
  return { status: envelope.ok ? STATUS.ok : (BY_CODE[envelope.error.code] ?? STATUS.commandFailed), envelope };
}
