/** A session's process. Arguments: its name, and its options as JSON. It tells its parent how the start went. */

import { createServer, type Socket } from 'node:net';
import { openDesktop } from '@paneproof/api';
import { contextOf } from '@paneproof/engine';
import { ignoreError } from '@paneproof/model';
import { failed, type Reply, succeeded } from '../reply.js';
import { parseJson, REQUEST_LIMIT, tooLarge } from '../request.js';
import { linesOf } from '../transports/lines.js';
import { Workbench } from '../workbench.js';
import { claimName } from './claim.js';
import type { Message, SessionInfo, SessionOptions } from './protocol.js';

const [name = '', json = '{}'] = process.argv.slice(2);
const { allowFocus = false, ...desktopOptions }: SessionOptions = JSON.parse(json);

// Half open for the same reason as in `connectTo`.
const server = createServer({ allowHalfOpen: true }, (socket) => void serve(socket));
const claimed = claimName(name, server);
const opened = claimed.then(() => openDesktop(desktopOptions));
const ready = opened.then((desktop) => {
  const { connection, driver } = contextOf(desktop);
  connection.lost.addEventListener('abort', () => void end());
  // The folder that it was started in must stay free to be removed or unmounted.
  process.chdir('/');
  const info: SessionInfo = { name, pid: process.pid, private: driver.isPrivate, allow_focus: allowFocus };
  const text = `${name}: ${info.private ? 'a private' : 'the current'} desktop (pid ${info.pid})`;
  return { workbench: new Workbench(desktop), info, text };
});

async function serve(socket: Socket): Promise<void> {
  const gone = new AbortController();
  socket.on('error', () => {}).once('close', () => gone.abort());
  const respond = (reply: Reply): void => void socket.end(JSON.stringify(reply));
  try {
    // The loop reads on while the command runs, and so sees the caller go.
    for await (const line of linesOf(socket, 2 * REQUEST_LIMIT)) {
      if (!('bytes' in line)) throw tooLarge();
      const message = parseJson(line.bytes) as Message;
      if (message.type === 'stop') void stop(socket);
      else void answer(message, gone.signal).catch(failed).then(respond);
    }
  } catch (error) {
    respond(failed(error));
  }
}

async function answer(message: Message, signal: AbortSignal): Promise<Reply> {
  const { workbench, info, text } = await ready;
  if (message.type !== 'command') return succeeded({ data: info, text });
  const { command, input, cwd, defaults } = message;
  return workbench.handle(command, input, { signal, cwd, defaults: { allow_focus: allowFocus, ...defaults } });
}

async function stop(socket: Socket): Promise<void> {
  await close();
  socket.write(JSON.stringify(succeeded({ data: { name }, text: `Stopped the session ${name}.` })), () =>
    process.exit(),
  );
}

let closing: Promise<unknown> | undefined;
function close(): Promise<unknown> {
  closing ??= opened
    .then((desktop) => desktop.close())
    .catch(ignoreError('closing the desktop'))
    .then(async () => (await claimed)())
    .catch(ignoreError("giving up the session's name"));
  return closing;
}

async function end(): Promise<void> {
  await close();
  process.exit();
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);

const tell = (reply: Reply): Promise<unknown> => new Promise((resolve) => process.send?.(reply, resolve));
try {
  const { info, text } = await ready;
  // Whoever started it and has gone would not know that it needs stopping.
  if (await tell(succeeded({ data: info, text: `Started ${text}. Use it with --session ${name}.` }))) await end();
} catch (error) {
  await close();
  await tell(failed(error));
  process.exit(1);
}
