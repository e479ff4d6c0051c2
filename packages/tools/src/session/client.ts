/** Starts, finds, asks and stops sessions. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import path from 'node:path';
import { addAbortSignal } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { didYouMean, PaneproofError } from '@paneproof/model';
import { isOwnFolder } from '../own-folder.js';
import { failed, type Reply, succeeded, withExtra } from '../reply.js';
import { checkRequest } from '../request.js';
import type { Service } from '../workbench.js';
import { addressIn, folderOf, sessionNames } from './place.js';
import type { Message, SessionInfo, SessionOptions } from './protocol.js';

const DAEMON = fileURLToPath(new URL('./daemon-main.js', import.meta.url));
const INFO_TIMEOUT = 5000;
const STOP_TIMEOUT = 60_000;

/** Nothing if no session listens there. */
export async function connectTo(folder: string): Promise<Socket | undefined> {
  if (!isOwnFolder(folder)) return undefined;
  let place: ReturnType<typeof addressIn> | undefined;
  try {
    place = addressIn(folder);
    // Node would flush the pipe at its end just as we close it, at which Wine's server may crash.
    const socket = connect({ path: place.address, allowHalfOpen: true });
    await once(socket, 'connect');
    return socket;
  } catch {
    return undefined;
  } finally {
    place?.release();
  }
}

async function ask(name: string, message: Message, signal?: AbortSignal): Promise<Reply> {
  const socket = await connectTo(folderOf(name));
  if (!socket) {
    const others = sessionNames().filter((each) => each !== name);
    const problem = `no session ${JSON.stringify(name)} is running.${didYouMean(name, others)}`;
    const suggestion = `Start it with "paneproof session start ${name}".`;
    throw withExtra(new PaneproofError('DESKTOP_UNAVAILABLE', problem), { suggestion });
  }
  if (signal) addAbortSignal(signal, socket);
  try {
    socket.write(`${JSON.stringify(message)}\n`);
    // The session closes the connection, which after `stop` shows that its process has ended.
    return JSON.parse(Buffer.concat(await socket.toArray()).toString());
  } catch {
    const problem = `the session ${JSON.stringify(name)} ${signal?.aborted ? 'did not answer in time' : 'ended before it answered'}`;
    throw new PaneproofError('DESKTOP_UNAVAILABLE', problem, { retry: 'unsafe' });
  } finally {
    socket.destroy();
  }
}

/** A client of a session's workbench. Closing it leaves the session running. */
export function sessionService(name: string): Service {
  return {
    async handle(command, input, { signal, cwd = process.cwd(), defaults } = {}) {
      try {
        const { name: checked } = checkRequest(command, input).command;
        return await ask(name, { type: 'command', command: checked, input, cwd, defaults }, signal);
      } catch (error) {
        return failed(error);
      }
    },
    close: async () => {},
  };
}

/** Resolves once its desktop is open. */
export async function startSession(name: string, options: SessionOptions): Promise<Reply> {
  const folder = folderOf(name);
  const daemon = spawn(process.execPath, [DAEMON, name, JSON.stringify(options)], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    env: { ...process.env, PANEPROOF_SESSION_DIR: path.dirname(folder) },
  });
  const ended = once(daemon, 'close').then(([status]) => [
    failed(new PaneproofError('DESKTOP_UNAVAILABLE', `the session ended with status ${status} as it started`)),
  ]);
  const [reply] = await Promise.race([once(daemon, 'message'), ended]);
  if (daemon.connected) daemon.disconnect();
  daemon.unref();
  return reply as Reply;
}

export function stopSession(name: string): Promise<Reply> {
  return ask(name, { type: 'stop' }, AbortSignal.timeout(STOP_TIMEOUT));
}

export function sessionInfo(name: string): Promise<Reply> {
  return ask(name, { type: 'info' }, AbortSignal.timeout(INFO_TIMEOUT));
}

export async function listSessions(): Promise<Reply> {
  const answers = await Promise.all(sessionNames().map((name) => sessionInfo(name).catch(failed)));
  const running = answers.flatMap(({ envelope, text }) =>
    envelope.ok ? [{ info: envelope.data as SessionInfo, text }] : [],
  );
  const text = running.map((each) => each.text).join('\n') || 'No session is running.';
  return succeeded({ data: { sessions: running.map(({ info }) => info) }, text });
}
