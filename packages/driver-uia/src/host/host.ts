import { abortable, PaneproofError, within } from '@paneproof/model';
import pLimit from 'p-limit';
import { Child, ChildEnded } from './child.js';
import type { HostOperations } from './host-main.js';

const ENTRY = new URL('./host-main.js', import.meta.url);
/** Each modal dialog that an action has opened can hold two. */
const THREADS = 16;
/** A read that outlives its call is most likely only slow, and gets this long before its process is replaced. */
const LATE_READ_TIMEOUT = 1000;
/** These change something, so one that is late must not go on, and one whose process crashed may have landed. */
const ACTIONS = new Set<Operation>(['perform', 'maximize', 'activatePackage', 'writeClipboard', 'removeToast']);

type Operation = keyof HostOperations;
type Result<Name extends Operation> = Awaited<ReturnType<HostOperations[Name]>>;

/** A host process that takes one call at a time, and is replaced when it hangs or crashes. The app is not touched. */
export class Host {
  #child = start();
  readonly #queue = pLimit(1);
  #current: { started: number; done: Promise<unknown> } | undefined;
  #lastRead = 0;
  #closed = false;

  call<Name extends Operation>(
    signal: AbortSignal,
    operation: Name,
    ...parameters: Parameters<HostOperations[Name]>
  ): Promise<Result<Name>> {
    return abortable(
      this.#queue(() => this.#run(signal, operation, parameters)),
      signal,
    );
  }

  /** Resolves at once, unless a call has taken twice as long as the last read: then when that ends. */
  async notStuck(signal: AbortSignal): Promise<void> {
    const current = this.#current;
    if (current && performance.now() - current.started > 2 * this.#lastRead) await abortable(current.done, signal);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await within(
      LATE_READ_TIMEOUT,
      this.#queue(() => {}),
    );
    const { child } = this.#child;
    if (this.#current) child.kill();
    await child.close();
  }

  async #run<Name extends Operation>(
    signal: AbortSignal,
    operation: Name,
    parameters: Parameters<HostOperations[Name]>,
  ): Promise<Result<Name>> {
    signal.throwIfAborted();
    if (this.#closed) throw new PaneproofError('DESKTOP_UNAVAILABLE', 'the desktop has been closed');
    if (!this.#child.child.isAlive) this.#child = start();
    const { child, ready } = this.#child;
    await abortable(ready, signal);

    const isAction = ACTIONS.has(operation);
    let timer: NodeJS.Timeout | undefined;
    const giveUp = (): void => {
      if (isAction) child.kill();
      else timer = setTimeout(() => child.kill(), LATE_READ_TIMEOUT);
    };
    signal.addEventListener('abort', giveUp);
    const started = performance.now();
    const answer = child.call(operation, ...parameters);
    this.#current = { started, done: answer.catch(() => undefined) };
    try {
      const result = await answer;
      if (operation === 'read') this.#lastRead = performance.now() - started;
      return result;
    } catch (error) {
      if (!(error instanceof ChildEnded)) throw error;
      if (!this.#closed) this.#child = start();
      if (!isAction) throw new PaneproofError('STALE_REF', `the driver's host process was replaced: ${error.message}`);
      throw new PaneproofError(
        'DESKTOP_UNAVAILABLE',
        `the driver's host process crashed during the action: ${error.message}`,
        { retry: 'unsafe' },
      );
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
      this.#current = undefined;
    }
  }
}

function start(): { child: Child<HostOperations>; ready: Promise<unknown> } {
  const child = new Child<HostOperations>(ENTRY, { threads: THREADS });
  const ready = child.call('abilities').catch((error: Error) => {
    throw new PaneproofError(
      'DESKTOP_UNAVAILABLE',
      `the process that talks to UI Automation did not start: ${error.message}`,
    );
  });
  // Nobody may be waiting yet; the first call reports it.
  ready.catch(() => undefined);
  return { child, ready };
}
