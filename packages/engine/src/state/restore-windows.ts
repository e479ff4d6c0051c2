/** Puts an app's windows and controls back, in rounds: read, compare, fix, until nothing more can be done. */

import { PaneproofError, type StateChange } from '@paneproof/model';
import { type AppState, type Comparison, compareStates, Progress, planRound, type Task } from '@paneproof/state';
import type { Call } from '../calls/call.js';
import { pause } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { TIMEOUTS } from '../timeouts.js';
import { fixControl } from './fix-control.js';
import { fixWindow } from './fix-window.js';
import { isOwn } from './identity.js';
import { innerCall } from './inner-call.js';
import { type Observation, observe, observeFor } from './observe.js';

export interface Leftover {
  change: StateChange;
  reason: string | undefined;
}

/** Of the call's time, at most this much is kept for the clipboard and the files, should the app use up the rest. */
const RESERVE = 5000;

export class WindowsRestore {
  /** Why the app could not be read, if so: it has ended, is frozen, or the time ran out. */
  breakdown: PaneproofError | undefined;
  readonly #progress = new Progress();
  readonly #reserve: number;
  #seen: { now: Observation; comparison: Comparison } | undefined;

  /** Changes nothing. Throws if the state is another app's, or if that cannot be told. */
  static async prepare(call: Call, app: AppContext, state: AppState): Promise<WindowsRestore> {
    const restore = new WindowsRestore(call, app, state);
    await restore.#look((inner) => observeFor(inner, app, state));
    if (restore.breakdown && !isOwn(app, state)) throw restore.breakdown;
    return restore;
  }

  private constructor(
    readonly call: Call,
    readonly app: AppContext,
    readonly state: AppState,
  ) {
    this.#reserve = Math.min(RESERVE, call.remaining / 2);
  }

  /** As of the last read. */
  get changes(): StateChange[] {
    return this.#seen?.comparison.differences.map(({ change }) => change) ?? [];
  }

  async run(): Promise<Leftover[]> {
    const progress = this.#progress;
    for (let hasWaited = false; this.#seen && !this.breakdown; ) {
      const { now, comparison } = this.#seen;
      const tasks = planRound(comparison, (difference) => progress.mayTry(difference));
      if (tasks.length === 0) {
        if (comparison.differences.length === 0 || !progress.hasTried || hasWaited) break;
        hasWaited = true;
        await pause(this.call, Math.min(TIMEOUTS.afterRestore, this.#budget));
      }
      for (const task of tasks) if (this.#budget > 0 && this.app.isRunning) await this.#carryOut(task, now);
      await this.#look((inner) => observe(inner, this.app, this.state.options));
    }
    return (this.#seen?.comparison.differences ?? []).map((difference) => ({
      change: difference.change,
      reason: this.breakdown ? undefined : progress.explain(difference),
    }));
  }

  get #budget(): number {
    return this.call.remaining - this.#reserve;
  }

  async #look(read: (call: Call) => Promise<Observation>): Promise<void> {
    const { call, app } = this;
    try {
      if (this.#budget <= 0) throw call.timedOut();
      app.assertRunning();
      const now = await innerCall(
        call,
        { timeout: this.#budget, waitingFor: `${app.name} to be read`, keepsElements: true },
        read,
      );
      this.#seen = { now, comparison: compareStates(this.state, now, { focus: call.desktop.allowFocus }) };
    } catch (error) {
      if (!(error instanceof PaneproofError) || call.signal.aborted) throw error;
      this.breakdown = error;
    }
  }

  async #carryOut({ fix, difference, prepares }: Task, now: Observation): Promise<void> {
    const waitingFor = ('control' in fix ? fix.control : fix.window).target;
    let failure: string | undefined;
    try {
      await innerCall(this.call, { timeout: Math.min(TIMEOUTS.oneControl, this.#budget), waitingFor }, (inner) =>
        'control' in fix ? fixControl(inner, this.app, fix, now.root) : fixWindow(inner, this.app, fix, now.root),
      );
    } catch (error) {
      if (!(error instanceof PaneproofError)) throw error;
      failure = error.message;
    }
    if (!difference || (prepares && failure === undefined)) return;
    this.call.log.add(`${failure === undefined ? 'put back' : 'could not put back'} ${difference.change.target}`);
    this.#progress.note(difference, failure);
  }
}
