import { setTimeout as delay } from 'node:timers/promises';
import { abortable, type ClipboardDriver, type ClipboardEntry } from '@paneproof/model';
import type { Host } from './host/host.js';
import type { HostPool } from './host/host-pool.js';

/** Only one program can have the clipboard open, and Windows neither queues the others nor tells them when it is free. */
const BUSY_POLL = 10;

export function clipboardOf(hosts: HostPool): ClipboardDriver {
  const whenFree = <T>(signal: AbortSignal, attempt: (host: Host) => Promise<T | undefined>): Promise<T> =>
    hosts.borrow(async (host) => {
      for (;;) {
        const result = await attempt(host);
        if (result !== undefined) return result;
        await abortable(delay(BUSY_POLL), signal);
      }
    });
  const write = async (content: string | readonly ClipboardEntry[], signal: AbortSignal): Promise<void> => {
    await whenFree(signal, (host) => host.call(signal, 'writeClipboard', content));
  };
  return {
    read: (signal) => whenFree(signal, (host) => host.call(signal, 'readClipboard')),
    write,
    clear: (signal) => write([], signal),
    readAll: (signal) => whenFree(signal, (host) => host.call(signal, 'readWholeClipboard')),
    writeAll: write,
  };
}
