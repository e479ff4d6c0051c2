/** The inspector's server. It can act, so every address starts with a token made for this run. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf, PaneproofError, readAtMost, typedTexts } from '@paneproof/model';
import { type Answer, INSPECTOR_ADDRESSES } from '@paneproof/viewer';
import { isToken, makeToken, type PageServer } from '../access.js';
import { PAGE_END, pageStart } from '../html.js';
import { STATUS, send, sendPage, startServer } from '../server.js';
import { parseCommand } from './commands.js';
import type { Stage } from './stage.js';

const JSON_TYPE = 'application/json; charset=utf-8';
const LARGEST_COMMAND = 1024 * 1024;

export async function serveStage(stage: Stage, port: number | undefined): Promise<PageServer> {
  const token = makeToken();
  const page = pageStart('inspector', {}, { mayFetch: true }) + PAGE_END;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, given, address, query] = /^\/([^/?]*)\/([^?]*)(?:\?(.*))?$/s.exec(request.url ?? '') ?? [];
    if (!isToken(given, token))
      return send(response, STATUS.forbidden, 'Open the whole address that paneproof has printed for this run.');
    const method = address === INSPECTOR_ADDRESSES.command ? 'POST' : 'GET';
    if (request.method !== method) return send(response, STATUS.wrongMethod, `This address takes ${method}.`);

    if (address === '') return sendPage(response, page);
    if (address === INSPECTOR_ADDRESSES.tree) return send(response, STATUS.ok, stage.tree, JSON_TYPE);
    if (address === INSPECTOR_ADDRESSES.command)
      return send(response, STATUS.ok, JSON.stringify(await run(stage, request)), JSON_TYPE);
    if (address !== INSPECTOR_ADDRESSES.news) return send(response, STATUS.notFound, 'Not found.');
    const version = (name: string): number => Number(new URLSearchParams(query).get(name) ?? -1);
    const gone = new AbortController();
    response.once('close', () => gone.abort());
    const news = await stage.news({ status: version('status'), picture: version('picture') }, gone.signal);
    send(response, STATUS.ok, JSON.stringify(news), JSON_TYPE);
  }

  const { url, close } = await startServer(port, answer);
  return { url: `${url}${token}/`, close };
}

async function run(stage: Stage, request: IncomingMessage): Promise<Answer> {
  try {
    return { ok: true, data: await stage.run(parseCommand(await bodyOf(request))) };
  } catch (error) {
    // The library's advice is for code.
    const message = messageOf(error).replace('Open it with { allowFocus: true }.', 'Start with --allow-focus.');
    return { ok: false, message: typedTexts.redact(message) };
  }
}

async function bodyOf(request: IncomingMessage): Promise<string> {
  const chunks = await readAtMost(request, LARGEST_COMMAND);
  if (!chunks) throw new PaneproofError('LIMIT_EXCEEDED', 'The command is larger than 1 MB.');
  return Buffer.concat(chunks).toString();
}
