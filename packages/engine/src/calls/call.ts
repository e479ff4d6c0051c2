import { setMaxListeners } from 'node:events';
import {
  type Delivery,
  type ErrorCode,
  hasCode,
  type LiveElement,
  LONGEST_TIMER,
  PaneproofError,
  type Point,
  type StateChange,
} from '@paneproof/model';
import type { AppContext, DesktopContext, InputMode } from '../context.js';
import type { Resolved } from '../lookup.js';
import { CallLog } from './call-log.js';

/** What a call found and did, for traces. */
export interface CallReport {
  /** The app that it launched or attached. */
  app?: AppContext;
  target?: LiveElement;
  /** Where it put the pointer. */
  point?: Point;
  assertion?: { expected: string | undefined; received: string };
  /** Why it failed, if it tells its caller that by its result and not by throwing. */
  failure?: string;
  /** What a restore found changed. */
  changes?: StateChange[];
}

/** Past the deadline nothing is sent, but a read has this long to finish and the error to be explained. */
const GRACE = 750;
const WRAP_UP = 50;
/** On a busy machine an answer takes longer than the grace, so the app is also asked this long before the deadline. */
const PROBE_LEAD = 1000;
/** An app that answered quicker then, and does not within the grace, has frozen since. */
const SLOW_ANSWER = GRACE / 3;
/** An app whose tries are slow is not taken for frozen until it has been silent for this many times the slowest. */
const SLOW_TRIES = 2;

export interface CallOptions {
  desktop: DesktopContext;
  app?: AppContext;
  /** In milliseconds; 0 is no limit. */
  timeout: number;
  input: InputMode;
  /** Ends the sentence "timed out waiting for". */
  waitingFor: string;
  /** Runs before the call first changes the app, and before it scrolls to its element. It never rejects. */
  observe?: (when: 'beforeAction' | 'beforeScroll', remaining: number) => Promise<unknown>;
}

/** One call of the public API: its deadline, its abort signal, its log, and whether it has sent anything. */
export class Call {
  readonly desktop: DesktopContext;
  readonly app: AppContext | undefined;
  timeout: number;
  readonly input: InputMode;
  readonly log = new CallLog();
  readonly report: CallReport = {};
  waitingFor: string;
  /** Set once something has been sent. */
  delivery: Delivery | undefined;
  /** Set once it has pressed keys that change a text. */
  hasTyped = false;
  hasScrolled = false;
  /** What an action's locator matched in the last try. */
  found: Resolved | undefined;
  /** Set by a try that has found its element: says how that stands, if time runs out. It never rejects. */
  diagnosis: (() => Promise<string[]>) | undefined;

  readonly #controller = new AbortController();
  readonly #start = performance.now();
  #deadline: number;
  readonly #timers: NodeJS.Timeout[] = [];
  readonly #observe: CallOptions['observe'];
  #wrapUp = (): void => {};
  /** Resolves just before the call is aborted, if the app answers: what is known by then is all that will be. */
  readonly beforeAbort = new Promise<void>((resolve) => {
    this.#wrapUp = resolve;
  });
  #isSeen = false;
  #hasAnswered = false;
  #slowestTry = 0;
  #lastTryEnded = 0;
  readonly #onDesktopClosed = (): void => this.#controller.abort(this.desktop.closed.reason);

  constructor({ desktop, app, timeout, input, waitingFor, observe }: CallOptions) {
    this.#observe = observe;
    this.desktop = desktop;
    this.app = app;
    this.timeout = timeout;
    this.input = input;
    this.waitingFor = waitingFor;
    this.#deadline = this.#start + (timeout || Number.POSITIVE_INFINITY);
    setMaxListeners(0, this.signal);
    if (desktop.closed.aborted) this.#onDesktopClosed();
    desktop.closed.addEventListener('abort', this.#onDesktopClosed);
    const interrupt = desktop.signal;
    if (interrupt?.aborted) this.#controller.abort(interrupt.reason);
    interrupt?.addEventListener('abort', () => this.#controller.abort(interrupt.reason), { signal: this.signal });
    if (!timeout || timeout + GRACE >= LONGEST_TIMER) return;
    this.#timers.push(
      setTimeout(() => this.#probe(SLOW_ANSWER), timeout - Math.min(PROBE_LEAD, timeout / 2)),
      setTimeout(() => this.#startGrace(), timeout),
    );
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Milliseconds to the deadline. */
  get remaining(): number {
    return Math.max(0, this.#deadline - performance.now());
  }

  /** Milliseconds until the call is aborted. */
  get remainingWithGrace(): number {
    return Math.max(0, this.#deadline + GRACE - performance.now());
  }

  /** Notes that a try which began at this time has ended. */
  noteTry(started: number): void {
    this.#lastTryEnded = performance.now();
    this.#slowestTry = Math.max(this.#slowestTry, this.#lastTryEnded - started);
  }

  /** Throws if nothing more may be sent. */
  checkTime(): void {
    this.signal.throwIfAborted();
    if (this.remaining === 0) throw this.timedOut();
  }

  /** Notes what the call is about. One that sends several actions is about the first, which its picture shows. */
  aimAt(target: LiveElement | undefined, point?: Point): void {
    if (!this.delivery) Object.assign(this.report, { target, point });
  }

  /** Lets a trace see the app as it is before the action. True if that took time, in which the app may have changed. */
  async aboutToAct(): Promise<boolean> {
    if (this.#isSeen || !this.#observe) return false;
    this.#isSeen = true;
    await this.#observe('beforeAction', this.remaining);
    return true;
  }

  /** Lets a trace see what the steps before this one left, where it has put that off. */
  async aboutToScroll(): Promise<void> {
    this.hasScrolled = true;
    await this.#observe?.('beforeScroll', this.remaining);
  }

  /** The action has to wait after all, so what a trace has seen will be out of date. */
  notAboutToAct(): void {
    this.#isSeen = false;
  }

  /** Sends an action, unless the deadline has passed. A `false` from `deliver` says that nothing was sent after all. */
  async send(delivery: Delivery, deliver: () => Promise<unknown>): Promise<boolean> {
    await this.aboutToAct();
    this.checkTime();
    const earlier = this.delivery;
    this.delivery = delivery;
    try {
      if ((await deliver()) !== false) return true;
    } catch (error) {
      // With these a driver says that it has sent nothing.
      if (hasCode(error, 'STALE_REF') || hasCode(error, 'FOCUS_NOT_ALLOWED')) this.delivery = earlier;
      throw error;
    }
    this.delivery = earlier;
    return false;
  }

  /** The error for a passed deadline, with the log and then the given lines. */
  timedOut(details: readonly string[] = [], code: ErrorCode = 'TIMEOUT'): PaneproofError {
    const head = `timed out after ${formatDuration(this.timeout)} waiting for ${this.waitingFor}`;
    return new PaneproofError(code, [head, ...this.log.lines().map((line) => `  ${line}`), ...details].join('\n'));
  }

  /** Makes now the deadline, for a person who has waited long enough. */
  expire(): void {
    if (this.remaining === 0 || this.signal.aborted) return;
    for (const timer of this.#timers) clearTimeout(timer);
    this.#deadline = performance.now();
    this.timeout = Math.ceil(this.#deadline - this.#start);
    this.#startGrace();
  }

  /** Ends it when the other call ends, so that the elements which it has read stay usable until then. */
  endWith(other: Call): void {
    for (const timer of this.#timers) clearTimeout(timer);
    if (other.signal.aborted) this.end();
    else other.signal.addEventListener('abort', () => this.end(), { once: true });
  }

  end(): void {
    for (const timer of this.#timers) clearTimeout(timer);
    this.desktop.closed.removeEventListener('abort', this.#onDesktopClosed);
    this.#controller.abort(CALL_ENDED);
  }

  get #answers(): boolean {
    return this.#hasAnswered || performance.now() - this.#lastTryEnded < SLOW_TRIES * this.#slowestTry;
  }

  /** Tells a frozen app from one that is only slow to read. An answer counts if it took at least this long. */
  #probe(least = 0): void {
    const asked = performance.now();
    const answered = (): void => {
      this.#hasAnswered ||= performance.now() - asked >= least;
    };
    this.app?.driver.sync(this.signal).then(answered, () => {});
  }

  #startGrace(): void {
    this.#probe();
    const giveUp = (): void => {
      const frozen = `${this.app?.name} is not responding: it is frozen, or busy for longer than the timeout.`;
      this.#controller.abort(
        this.#answers || !this.app ? this.timedOut() : this.timedOut([frozen], 'APP_NOT_RESPONDING'),
      );
    };
    const wrapUp = (): void => {
      if (this.#answers) this.#wrapUp();
    };
    this.#timers.push(setTimeout(wrapUp, GRACE - WRAP_UP), setTimeout(giveUp, GRACE));
  }
}

/** Only work that a call left behind, and that nobody waits for, sees this. */
const CALL_ENDED = new PaneproofError('TIMEOUT', 'the call has ended');

export function formatDuration(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds} ms` : `${Number((milliseconds / 1000).toFixed(2))} s`;
}
