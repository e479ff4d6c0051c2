import {
  contains,
  heightOf,
  type LiveElement,
  messageOf,
  type NativeWindow,
  type RecordedInput,
  type UserInput,
} from '@paneproof/model';
import pLimit from 'p-limit';
import { chordOf } from '../live/chords.js';
import type { LiveApp } from '../live/live-app.js';
import { Reading } from '../live/reading.js';
import { Interpreter, type PressObservation } from './interpreter.js';
import type { Script } from './script.js';

/** Chords that the desktop takes for itself while the app has the keyboard. */
const FOR_THE_DESKTOP = /Meta\+|^Alt\+(Shift\+)?(Tab|Escape)$|^Control\+Alt\+(Arrow|Delete|F\d)/;

/** What was known of the app when some input came. */
interface Arrival {
  windows: NativeWindow[];
  latest: Reading | undefined;
  /** The first read that shows all the input before this one. */
  fresh: Promise<Reading | undefined>;
}

/** Gives the interpreter each input together with the app as it was just before, and what came of it. */
export class Recorder {
  readonly #live: LiveApp;
  readonly #script: Script;
  readonly #interpreter: Interpreter;
  readonly #onChange: () => void;
  readonly #queue = pLimit(1);
  #lastInputAt = 0;
  #unhandled = 0;

  constructor(live: LiveApp, script: Script, doubleClickTime: number, onChange: () => void) {
    this.#live = live;
    this.#script = script;
    this.#interpreter = new Interpreter(script, doubleClickTime);
    this.#onChange = onChange;
  }

  /** For input that we send ourselves: it waits until the app has been read, so its target is certain. */
  send(input: UserInput | undefined, deliver: () => Promise<unknown>): Promise<void> {
    return this.#inTurn(async () => {
      if (input && this.#interpreter.continues(input)) this.#interpreter.continueWith(input);
      else if (input) {
        const reading = await this.#catchUp();
        this.#start(input, reading && { reading });
      }
      this.#onChange();
      await deliver().finally(() => this.#markInput());
    });
  }

  /** For input that the app has had already. The last read is from before it, unless the person was quicker than that. */
  recordInput(input: RecordedInput): void {
    if (input.type === 'key' && FOR_THE_DESKTOP.test(chordOf(input))) return;
    const { trees } = this.#live;
    const at = performance.now() - Math.max(0, Date.now() - input.time);
    const [windows, latest] = [this.#live.windows.asOf(at) ?? [], trees.history.asOf(at)];
    const isFresh = (reading: Reading | undefined): boolean =>
      reading !== undefined &&
      reading.startedAt >= Math.max(this.#lastInputAt, latest?.startedAt ?? 0) &&
      windows.every((window) => hasWindow(reading, window));
    const known = trees.history.values.find((each) => isFresh(each) || each.startedAt >= at);
    const isOutdated = latest && !windows.every((window) => hasWindow(latest, window));
    const fresh = known ? Promise.resolve(known) : trees.since(isOutdated ? at : this.#lastInputAt);
    const arrival = { windows, latest, fresh };
    this.#markInput(at);
    this.#inTurn(async () => {
      if (this.#interpreter.continues(input)) return this.#interpreter.continueWith(input);
      const fresh = await arrival.fresh;
      if (fresh) this.#interpreter.see(fresh);
      this.#start(input, observationOf(input, arrival, fresh));
    }).catch((error: unknown) => this.#script.add({ comment: `Some input was lost: ${messageOf(error)}` }));
  }

  /** To be called when the app has been read, or has ended. */
  notice(): void {
    const { latest } = this.#live.trees;
    if (this.#unhandled > 0 || !latest) return;
    if (this.#live.ended) this.#interpreter.finish(withoutWindows(latest));
    else if (latest.startedAt >= this.#lastInputAt) this.#interpreter.see(latest);
  }

  /** Ends the gesture that is under way, and runs `then` with the app as it is now, before any further input. */
  finish<T>(then: (reading: Reading | undefined) => T | Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const reading = await this.#catchUp();
      this.#interpreter.finish();
      try {
        return await then(reading);
      } finally {
        this.#markInput();
      }
    });
  }

  async #catchUp(): Promise<Reading | undefined> {
    const { trees } = this.#live;
    const reading = await trees.since(Math.max(this.#lastInputAt, trees.changedAt));
    if (reading) this.#interpreter.see(reading);
    return reading;
  }

  /** An app that cannot be read is taken as it last was. */
  #start(input: UserInput, observation: PressObservation | undefined): void {
    const { latest } = this.#live.trees;
    const known = observation ?? (latest && { reading: latest, earlier: latest });
    if (known) this.#interpreter.start(input, known);
  }

  #markInput(at = performance.now()): void {
    this.#lastInputAt = Math.max(this.#lastInputAt, at);
    this.#live.poke();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.#unhandled++;
    return this.#queue(() =>
      work().finally(() => {
        this.#unhandled--;
        this.notice();
        this.#onChange();
      }),
    );
  }
}

function withoutWindows({ index }: Reading): Reading {
  return new Reading({ ...index.root, children: [] });
}

function hasWindow(reading: Reading, { id }: NativeWindow): boolean {
  return reading.windows.some(({ window }) => window?.id === id);
}

function observationOf(
  input: UserInput,
  { windows, latest }: Arrival,
  fresh: Reading | undefined,
): PressObservation | undefined {
  const stacked = windows.toSorted((a, b) => heightOf(a) - heightOf(b));
  const window =
    input.type === 'key'
      ? stacked.findLast(({ active }) => active)
      : stacked.findLast(({ bounds }) => contains(bounds, input.point));
  const wasThere = ({ window: each }: LiveElement): boolean =>
    windows.some(({ id }) => id === each?.id) || latest?.windows.some((old) => old.window?.id === each?.id) === true;
  // What has opened since was not there to be hit, and may block or hide what was.
  const order = fresh?.windows.every(wasThere) ? [fresh, latest] : [latest, fresh];
  const best = order.find((each) => each && (!window || hasWindow(each, window)));
  const reading = best ?? fresh ?? latest;
  if (!reading) return undefined;
  // A window that came and went unread may have held a password field, and so counts as no window.
  const children = best ? reading.windows.filter((each) => wasThere(each) || each.window?.host !== undefined) : [];
  return {
    reading: children.length === reading.windows.length ? reading : new Reading({ ...reading.index.root, children }),
    earlier: fresh === latest ? undefined : (latest ?? reading),
    isUnknown: !best,
  };
}
