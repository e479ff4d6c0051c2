/** TypeSafe's System One API, as its HTTP reference and OpenAPI document 0.2.0 describe it. */
import { setTimeout as delay } from 'node:timers/promises';
import { invalid, messageOf, PaneproofError, printable, shorten } from '@paneproof/model';
import { z } from 'zod';
import { withExtra } from '../reply.js';
import { probability } from './decider.js';

const BASE_URL = 'https://api.typesafe.ai';
const MODEL = 'jev-latest';
const LOOPBACK = new Set(['localhost', '127.0.0.1', '[::1]']);
const STATUS = { unauthorized: 401, forbidden: 403, tooLarge: 413, tooManyRequests: 429, overloaded: 529 };
/** The pauses before each further try, where the service names none. */
const BACKOFF = [500, 1000, 2000];
const MOST_REPLY_BYTES = 1_000_000;
const QUOTED_CHARACTERS = 300;

export type TypedQuestion =
  | { type: 'choice'; instructions: string; criteria: Record<string, string> }
  | { type: 'noul'; instructions: string | object };

const ANSWER = z.discriminatedUnion('type', [
  z.object({ type: z.literal('choice'), choice: z.string(), confidence: probability }),
  z.object({ type: z.literal('noul'), noul: probability }),
]);
const REPLY = z.object({ answers: z.record(z.string(), ANSWER) });

export type TypedAnswer = z.output<typeof ANSWER>;

/** All of its settings come from the environment, so that no request can send the key elsewhere. */
export class SystemOne {
  readonly #key: string;
  readonly #url: URL;
  readonly #model: string;

  constructor(env: NodeJS.ProcessEnv) {
    this.#key = env.TYPESAFE_API_KEY?.trim() ?? '';
    this.#model = env.TYPESAFE_DEFAULT_MODEL?.trim() || MODEL;
    if (!this.#key) throw badSetting('TYPESAFE_API_KEY is not set');
    // A header that fetch refuses would be quoted in its error.
    if (!/^[!-~]+$/.test(this.#key)) throw badSetting('TYPESAFE_API_KEY holds a space or a character that no key has');
    const address = `${(env.TYPESAFE_BASE_URL?.trim() || BASE_URL).replace(/\/+$/, '')}/v1/systemone`;
    const url = URL.canParse(address) ? new URL(address) : undefined;
    const isSafe = url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.has(url.hostname));
    if (!url || !isSafe || url.username || url.password)
      throw badSetting('TYPESAFE_BASE_URL must be an https address without a password, or an http one on loopback');
    this.#url = url;
  }

  /** The answers, under the names of their questions. */
  async ask(
    state: object,
    questions: Record<string, TypedQuestion>,
    signal: AbortSignal,
  ): Promise<Record<string, TypedAnswer>> {
    const body = JSON.stringify({ model: this.#model, state, questions });
    for (let tries = 0; ; tries++) {
      const { status, retryAfter, text } = await this.#post(body, signal);
      const pause = BACKOFF[tries];
      if ((status !== STATUS.tooManyRequests && status !== STATUS.overloaded) || pause === undefined)
        return this.#read(status, text);
      await delay(retryAfter ?? pause, undefined, { signal });
    }
  }

  async #post(body: string, signal: AbortSignal) {
    try {
      const headers = { authorization: `Bearer ${this.#key}`, 'content-type': 'application/json' };
      const response = await fetch(this.#url, { method: 'POST', headers, body, signal, redirect: 'manual' });
      const seconds = /^\d{1,4}(\.\d+)?$/.exec(response.headers.get('retry-after') ?? '')?.[0];
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of response.body ?? []) {
        size += chunk.length;
        if (size > MOST_REPLY_BYTES) break;
        chunks.push(chunk);
      }
      const retryAfter = seconds === undefined ? undefined : Number(seconds) * 1000;
      return { status: response.status, retryAfter, text: Buffer.concat(chunks).toString() };
    } catch (error) {
      signal.throwIfAborted();
      throw this.#failure('MISSING_DEPENDENCY', 'cannot be reached', messageOf((error as Error).cause ?? error));
    }
  }

  #read(status: number, text: string): Record<string, TypedAnswer> {
    if (status === STATUS.unauthorized || status === STATUS.forbidden)
      throw withExtra(this.#failure('ACCESS_DENIED', `refused the key (${status})`, ''), { suggestion: SET_UP });
    if (status === STATUS.tooManyRequests || status === STATUS.tooLarge)
      throw this.#failure('LIMIT_EXCEEDED', `answered ${status}`, text);
    if (status < 200 || status >= 300) throw this.#failure('MISSING_DEPENDENCY', `answered ${status}`, text);
    try {
      return REPLY.parse(JSON.parse(text)).answers;
    } catch {
      throw this.#failure('MISSING_DEPENDENCY', 'gave an answer that its reference does not describe', text);
    }
  }

  /** A server or a proxy may echo the request. The key goes before the text is cut, since a part would not be found. */
  #failure(code: PaneproofError['code'], what: string, said: string): PaneproofError {
    const forms = [this.#key, JSON.stringify(this.#key).slice(1, -1), encodeURIComponent(this.#key)];
    const safe = forms.reduce((text, form) => text.replaceAll(form, '***'), said).trim();
    const quoted = safe && `: ${printable(shorten(safe, QUOTED_CHARACTERS))}`;
    const error = new PaneproofError(code, `TypeSafe's API at ${this.#url.origin} ${what}${quoted}`);
    return withExtra(error, { suggestion: 'Try again later, or choose another decider.' });
  }
}

const SET_UP = 'Set it in the environment of the process that runs the command: the session, where there is one.';

function badSetting(message: string): PaneproofError {
  return withExtra(invalid(message), { suggestion: SET_UP });
}
