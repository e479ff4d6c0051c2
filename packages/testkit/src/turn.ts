import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

/** libuv's flag for opening a file on Windows without sharing it. Node passes it on, but has no name for it. */
const UV_FS_O_EXLOCK = 0x10000000;
const FILE_POLL = 25;

/**
 * Waits until no other process is using the shared desktop, and returns the function that ends the turn. The system
 * frees either kind of lock when its holder dies, so a crashed worker leaves no stale one.
 */
export function takeTurn(): Promise<() => void> {
  if (process.platform === 'win32') return lockFile(path.join(tmpdir(), 'paneproof-desktop.lock'));
  return lockSocket(`\0paneproof-desktop-${process.env.DISPLAY?.replace(/\.\d+$/, '')}`);
}

/** Nothing tells when a file is closed, so this polls. */
async function lockFile(file: string): Promise<() => void> {
  for (;;) {
    try {
      const descriptor = openSync(file, constants.O_RDWR | constants.O_CREAT | UV_FS_O_EXLOCK);
      return () => closeSync(descriptor);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EBUSY') throw error;
    }
    await delay(FILE_POLL);
  }
}

async function lockSocket(name: string): Promise<() => void> {
  for (;;) {
    const waiters = new Set<net.Socket>();
    const server = net.createServer((waiter) => waiters.add(waiter.on('error', () => {})));
    try {
      await once(server.listen(name), 'listening');
      return () => {
        server.close();
        for (const waiter of waiters) waiter.destroy();
      };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
    // The connection closes when the holder's turn ends, or fails if that has just happened.
    await new Promise((resolve) =>
      net
        .connect(name)
        .on('error', () => {})
        .on('close', resolve)
        .resume(),
    );
  }
}
