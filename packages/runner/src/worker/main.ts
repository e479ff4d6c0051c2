/** A worker process: the only kind that runs the user's code. */

import { once } from 'node:events';
import { StringDecoder } from 'node:string_decoder';
import { Worker } from 'node:worker_threads';
import { typedTexts } from '@paneproof/model';
import pLimit from 'p-limit';
import { isLoading } from '../declare/tree.js';
import { settleWithin } from '../expect/retry.js';
import { type Requests, SIGNALS, type ToWorker } from '../protocol.js';
import { send } from './channel.js';
import { Overdue } from './clock.js';
import { owningAttempt } from './current.js';
import { describeError } from './errors.js';
import { RequestHandler } from './requests.js';

/** How long timers and calls that tests left behind get to show an error, before the worker ends. */
const LINGER = 1000;
/** Our own frames and a matcher library's would fill the usual ten. */
const STACK_FRAMES = 40;

const exit = process.exit.bind(process);
const handler = new RequestHandler();
const queue = pLimit(1);

function enqueue(name: keyof Requests, argument: unknown): void {
  void queue(async () => {
    try {
      const value = await handler[name](argument as never);
      if (name === 'stop') await end();
      await send({ type: 'reply', value });
    } catch (error) {
      const details = error instanceof Overdue ? error.details : describeError(error);
      await send({ type: 'refusal', error: details, spoiled: isLoading() });
    }
  });
}

/** Ending is the reply to `stop`. */
async function end(): Promise<never> {
  await send({ type: 'deadline', overdue: { after: LINGER, error: { message: 'A worker did not end.' } } });
  process.channel?.unref();
  await settleWithin(LINGER, once(process, 'beforeExit'), { keepAlive: false });
  process.channel?.ref();
  await send({ type: 'reply', value: undefined });
  return exit(0);
}

function interrupt(): void {
  void send({ type: 'interrupted' });
  handler.interrupt();
}

function onUncaught(thrown: unknown): void {
  const attempt = owningAttempt();
  if (attempt) attempt.crash(thrown);
  else if (!handler.abort(thrown)) void send({ type: 'error', error: describeError(thrown) });
}

/** Through the channel, output keeps its place among the results, and so is kept with the right test. */
function forward(stream: 'stdout' | 'stderr'): void {
  const decoder = new StringDecoder();
  process[stream].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const text = typeof chunk === 'string' ? chunk : decoder.write(Buffer.from(chunk));
    const done = rest.find((each) => typeof each === 'function');
    void send({ type: 'output', stream, text }).then(() => done?.());
    return true;
  };
}

Error.stackTraceLimit = STACK_FRAMES;
forward('stdout');
forward('stderr');
typedTexts.onPassword((password) => void send({ type: 'password', password }));
process.on('uncaughtException', onUncaught).on('unhandledRejection', onUncaught);
process.exit = (code) => {
  const error = new Error(`process.exit(${code ?? ''}) was called`);
  // Catching the error must not save the test.
  owningAttempt()?.crash(error);
  throw error;
};
// A terminal or a CI system signals the whole group. The parent hears it too, and says what to do.
for (const signal of SIGNALS) process.on(signal, () => {});
process.on('message', (message: ToWorker) => {
  if (message.type === 'interrupt') interrupt();
  else enqueue(message.name, message.argument);
});
process.on('disconnect', () => {
  interrupt();
  enqueue('stop', undefined);
});
// Windows ends a Node process's children with it.
if (process.platform !== 'win32')
  new Worker(new URL('./orphan-guard.js', import.meta.url), { workerData: process.ppid, execArgv: [] }).unref();
