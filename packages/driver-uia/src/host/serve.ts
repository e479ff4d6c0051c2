import { messageOf, PaneproofError, unsupported } from '@paneproof/model';
import { ComError } from '../native/hresult.js';
import { flattenTrees } from './flat-trees.js';
import type { Reply, Request } from './protocol.js';

export type Operations = Record<string, (...parameters: never[]) => unknown>;

export function tellParent(reply: Reply): void {
  // The callback takes the error of a parent that has gone; `disconnect` follows.
  process.send?.(reply, undefined, undefined, () => undefined);
}

/** Answers the parent's requests until it lets go or dies, then cleans up and ends this process. */
export function serve(operations: Operations, cleanUp: () => unknown): void {
  process.on('message', async ({ operation, parameters }: Request) => {
    try {
      tellParent({ value: flattenTrees(await operations[operation]?.(...(parameters as never[]))) });
    } catch (thrown) {
      const error = thrown instanceof ComError ? explain(thrown) : thrown;
      const { code, retry } = error instanceof PaneproofError ? error : { code: undefined, retry: 'safe' as const };
      tellParent({
        error: { code, retry, message: (!code && error instanceof Error && error.stack) || messageOf(error) },
      });
    }
  });
  // Ctrl+C reaches every process on the console, and the parent still needs this one to close its apps.
  process.on('SIGINT', () => undefined);
  process.once('disconnect', async () => {
    try {
      await cleanUp();
    } finally {
      // A background call that is still inside a frozen app would keep the process alive.
      process.exit();
    }
  });
}

/** A failure of a read, or of the steps before an action is sent. */
function explain({ failure, message }: ComError): PaneproofError {
  if (failure === 'timeout')
    return new PaneproofError('APP_NOT_RESPONDING', `the app did not answer UI Automation (${message})`);
  if (failure === 'denied') {
    return new PaneproofError(
      'ACCESS_DENIED',
      `Windows denies access to the app (${message}). If it runs elevated or as another user, run the tests in the same way.`,
    );
  }
  if (failure === 'unsupported') return unsupported(`UI Automation cannot do this here (${message})`);
  // Providers fail in all sorts of ways while their windows are being built or torn down.
  return new PaneproofError('STALE_REF', message);
}
