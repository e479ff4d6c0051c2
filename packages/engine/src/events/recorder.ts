import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { abortable, hasCode, type Notice } from '@paneproof/model';
import pLimit from 'p-limit';
import type { Call } from '../calls/call.js';
import { retry } from '../calls/retry.js';
import type { AppRun } from '../connection.js';
import type { AppContext } from '../context.js';
import { TIMEOUTS } from '../timeouts.js';
import { type AppEvent, EVENT_TYPES, type RecordedEvents } from './app-event.js';
import { Mirror, type TimedNotice } from './mirror.js';

export interface RecorderSettings {
  limit?: number;
  types?: readonly AppEvent['type'][];
}

const DEFAULT_LIMIT = 1000;
/** One change makes a burst of notices, which this much time gathers. */
const BURST = 10;
/** While the app cannot be read, notices pile up. Those past this many are left to the next read of all of it. */
const MOST_NOTICES = 1000;

/** Listens to one run of an app, and keeps its newest events. */
export class Recorder {
  readonly #app: AppContext;
  readonly #run: AppRun;
  readonly #limit: number;
  readonly #types: readonly AppEvent['type'][];
  readonly #startTime = performance.now();
  readonly #stopping = new AbortController();
  /** Keeps the elements of the last whole read usable. */
  #lastRead = newController();
  #mirror: Mirror | undefined;
  #notices: TimedNotice[] = [];
  readonly #queue = pLimit(1);
  #isWorking = false;
  #recorded: RecordedEvents = { events: [], dropped: 0 };
  #lastTime = 0;

  /** Resolves once no change will be missed. */
  static async start(call: Call, app: AppContext, settings: RecorderSettings = {}): Promise<Recorder> {
    const recorder = new Recorder(app, settings);
    try {
      await abortable(recorder.#start(call), call.signal);
    } catch (error) {
      recorder.stop();
      throw error;
    }
    return recorder;
  }

  private constructor(app: AppContext, { limit = DEFAULT_LIMIT, types = EVENT_TYPES }: RecorderSettings) {
    this.#app = app;
    this.#run = app.run;
    this.#limit = limit;
    this.#types = types;
    const { signal } = this.#stopping;
    setMaxListeners(0, signal);
    app.desktop.closed.addEventListener('abort', () => this.stop(), { signal });
  }

  get isStopped(): boolean {
    return this.#stopping.signal.aborted;
  }

  /** Waits until all that the app has done so far is in the buffer. */
  async catchUp(call: Call): Promise<void> {
    const attempt = async (): Promise<void> => {
      await this.#run.driver.sync(call.signal);
      await abortable(this.#update({ whole: true }), call.signal);
    };
    try {
      if (!this.isStopped) await retry(call, attempt);
    } catch (error) {
      if (!this.isStopped && !hasCode(error, 'APP_EXITED')) throw error;
      this.#end();
    }
  }

  /** Empties the buffer. */
  take(): RecordedEvents {
    const recorded = this.#recorded;
    this.#recorded = { events: [], dropped: 0 };
    return recorded;
  }

  stop(): void {
    this.#stopping.abort();
    this.#lastRead.abort();
    this.#mirror = undefined;
    this.#notices = [];
  }

  async #start(call: Call): Promise<void> {
    this.#app.assertRunning();
    await this.#run.subscribe('notice', (notice) => this.#onNotice(notice), this.#stopping.signal);
    const mirror = await retry(call, () => Mirror.of(this.#run.driver, this.#lastRead.signal));
    this.#stopping.signal.throwIfAborted();
    this.#mirror = mirror;
    void this.#run.exited.then(() => this.#end());
    void this.#work();
  }

  #end(): void {
    this.#keep(this.#mirror?.closeAll() ?? []);
    this.stop();
  }

  #onNotice(notice: Notice): void {
    // The focus may come back to where it was; any other notice says the same the second time.
    const rivals = notice.type === 'focus' ? this.#notices.filter(isFocus).slice(-1) : this.#notices;
    if (rivals.some(({ type, key }) => type === notice.type && (type === 'structure' || key === notice.key))) return;
    const time = performance.now();
    if (this.#notices.length < MOST_NOTICES) this.#notices.push({ ...notice, time });
    else if (isFocus(notice) && this.#types.includes('focus')) this.#recorded.dropped++;
    void this.#work();
  }

  async #work(): Promise<void> {
    if (this.#isWorking || !this.#mirror) return;
    this.#isWorking = true;
    for (let rest = BURST; this.#notices.length > 0; ) {
      await delay(rest, undefined, { ref: false });
      const started = performance.now();
      // The notices are kept for the next round, and a lasting failure is reported by `catchUp`.
      const hasFailed = await this.#update({ whole: false }).then(
        () => false,
        () => true,
      );
      // However many events come, the app gets half of its time for its own work.
      rest = Math.max(hasFailed ? 2 * rest : BURST, performance.now() - started);
      rest = Math.min(rest, TIMEOUTS.eventRead);
    }
    this.#isWorking = false;
  }

  #update({ whole }: { whole: boolean }): Promise<void> {
    return this.#queue(() => this.#read(whole));
  }

  async #read(whole: boolean): Promise<void> {
    const mirror = this.#mirror;
    if (!mirror || (!whole && this.#notices.length === 0)) return;
    const notices = this.#notices.splice(0);
    const reading = newController();
    const giveUp = (): void => reading.abort();
    const timer = setTimeout(giveUp, TIMEOUTS.eventRead).unref();
    this.#stopping.signal.addEventListener('abort', giveUp);
    let finished = reading;
    try {
      let events = whole ? undefined : await mirror.readNamed(notices, reading.signal);
      if (!events) {
        const isFocusPending = (): boolean => this.#notices.some(isFocus);
        events = await mirror.readAll(notices, isFocusPending, reading.signal);
        [finished, this.#lastRead] = [this.#lastRead, reading];
      }
      this.#keep(events);
    } catch (error) {
      if (this.isStopped) return;
      this.#notices.unshift(...notices);
      this.#onNotice({ type: 'structure' });
      throw error;
    } finally {
      clearTimeout(timer);
      this.#stopping.signal.removeEventListener('abort', giveUp);
      finished.abort();
    }
  }

  #keep(events: readonly AppEvent[]): void {
    if (this.isStopped) return;
    const recorded = this.#recorded;
    for (const event of events.filter(({ type }) => this.#types.includes(type))) {
      // A read may see a change before its notice comes, and then the next one's notice is the older.
      this.#lastTime = Math.max(this.#lastTime, Math.round(event.time - this.#startTime));
      recorded.events.push({ ...event, time: this.#lastTime });
    }
    recorded.dropped += recorded.events.splice(0, Math.max(0, recorded.events.length - this.#limit)).length;
  }
}

function isFocus({ type }: Notice): boolean {
  return type === 'focus';
}

function newController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}
