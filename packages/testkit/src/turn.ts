import { once } from 'node:events';
import net from 'node:net';
import { userInfo } from 'node:os';

/** The system frees either kind of name when its holder dies, so a crashed worker leaves no stale lock. */
function lockName(): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\paneproof-desktop-${encodeURIComponent(userInfo().username)}`;
  return `\0paneproof-desktop-${process.env.DISPLAY?.replace(/\.\d+$/, '')}`;
}

/** Waits until no other process is using the shared desktop, and returns the function that ends the turn. */
export async function takeTurn(): Promise<() => void> {
  const name = lockName();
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
