/** What an action changed in its app. */
import { setTimeout as delay } from 'node:timers/promises';
import { hasCode, type StateChange } from '@paneproof/model';
import { printChange } from '@paneproof/state';
import type { RunningApp } from '../apps.js';
import type { Context } from '../command.js';
import { failureOf } from '../reply.js';

/** An app may take an action now and show it later; Qt does so after a tenth of a second. */
const TIMEOUT = 750;
const POLL = 100;
const LINES_PRINTED = 40;

export interface Verification {
  /** Null if the app could not be read afterwards. */
  changes: StateChange[] | null;
  verify_error?: string;
}

/** Reads the app now. The returned function never rejects: the action has landed, whatever can be seen of it. */
export async function startVerifying(
  { app, name }: RunningApp,
  { timeout, signal, untraced }: Context,
): Promise<() => Promise<Verification>> {
  const before = await untraced(() => app.captureState({ strict: true, visitTabs: false, timeout }));
  return async () => {
    const giveUp = performance.now() + TIMEOUT;
    try {
      // Two reads that agree show that the app has finished, and not only begun.
      for (let last = ''; ; ) {
        const changes = (await untraced(() => app.diffState(before, { timeout }))).filter(wasSeen);
        const now = JSON.stringify(changes);
        if ((changes.length > 0 && now === last) || performance.now() >= giveUp) return { changes };
        last = now;
        await delay(POLL, undefined, { signal });
      }
    } catch (error) {
      if (hasCode(error, 'APP_EXITED')) return { changes: [{ kind: 'removed', target: `application:${name}` }] };
      return { changes: null, verify_error: failureOf(error).message };
    }
  };
}

/** A diff also lists what could not be read, and so may have changed. */
const wasSeen = ({ property }: StateChange): boolean => !property?.startsWith('unread ');

export function printChanges(changes: readonly StateChange[]): string[] {
  const more = changes.length - LINES_PRINTED;
  return [...changes.slice(0, LINES_PRINTED).map(printChange), ...(more > 0 ? [`and ${more} more`] : [])];
}
