import type { FromWorker } from '../protocol.js';

/** Resolves once the message has left this process, or at once if nobody is there to hear it. */
export function send(message: FromWorker): Promise<void> {
  return new Promise((resolve) => {
    if (process.send && process.connected) process.send(message, () => resolve());
    else resolve();
  });
}
