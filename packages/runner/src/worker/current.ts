/** Which test a piece of code belongs to. */
import { AsyncLocalStorage } from 'node:async_hooks';
import { invalid } from '@paneproof/model';
import type { StepRecord } from '../results.js';
import type { Attempt } from './attempt.js';

/** Follows a test's own code through its timers and promises, so that what it leaves behind is still known as its own. */
export const origin = new AsyncLocalStorage<{ attempt: Attempt; step?: StepRecord }>();

let running: Attempt | undefined;

export function setRunning(attempt: Attempt | undefined): void {
  running = attempt;
}

export const runningAttempt = (): Attempt | undefined => running;

/** The test that started this code, or else the one that is running. */
export const owningAttempt = (): Attempt | undefined => origin.getStore()?.attempt ?? running;

/** The running test. `api` is for the error if there is none. */
export function currentAttempt(api: string): Attempt {
  const attempt = owningAttempt();
  if (attempt) return attempt;
  throw invalid(`${api}() can be called only while "paneproof test" runs a test`);
}
