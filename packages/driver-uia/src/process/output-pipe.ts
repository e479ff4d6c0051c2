import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { FILE_READ_ATTRIBUTES, GENERIC_WRITE, OPEN_EXISTING } from '../bindings/constants.js';
import { kernel32 } from '../native/ffi.js';
import { Handle, succeeded } from '../win32/handle.js';

/** One of an app's output streams: a named pipe that Node reads, and whose other end goes to CreateProcess. */
export interface OutputPipe {
  /** To be closed once the app has its own copy. */
  writeEnd: Handle;
  /** Resolves when every writer has closed its end, and all is read. */
  ended: Promise<unknown>;
  close(): void;
}

export async function openOutputPipe(onText: (text: string) => void): Promise<OutputPipe> {
  const name = `\\\\.\\pipe\\paneproof-${randomUUID()}`;
  const server = createServer().listen(name);
  try {
    await once(server, 'listening');
    const connected = once(server, 'connection');
    const access = GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    const writeEnd = new Handle(succeeded('CreateFile', kernel32.CreateFileW(name, access, 0, 0, OPEN_EXISTING, 0, 0)));
    const [socket] = (await connected) as [Socket];
    socket.setEncoding('utf8').on('data', onText);
    // A broken pipe is how the stream ends when the app is killed; `close` follows.
    socket.on('error', () => undefined);
    const ended = new Promise((resolve) => socket.once('close', resolve));
    return { writeEnd, ended, close: () => socket.destroy() };
  } finally {
    server.close();
  }
}
