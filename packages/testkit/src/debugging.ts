/** `PANEPROOF_DEBUG`: tests stop before each step and at a failure, in the inspector. */
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Desktop } from '@paneproof/engine';
import { type Debugger, isDebugging, loadDebugger, openInBrowser } from '@paneproof/inspector';
import { invalid } from '@paneproof/model';
import type { RunningTest } from './life-cycle.js';

const HIGHEST_PORT = 65_535;

const unstopped = new AsyncLocalStorage<true>();

/** For `expect.poll` and `toPass`, whose time would run out at a stop, and whose tries may fail. */
export function withoutStops<T>(body: () => T): T {
  return isDebugging() ? unstopped.run(true, body) : body();
}

/** A worker's one page serves all its tests. */
let opened: Promise<Debugger> | undefined;

async function openDebugger(): Promise<Debugger> {
  const port = process.env.PANEPROOF_DEBUG_PORT?.trim() || undefined;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= HIGHEST_PORT))
    throw invalid(`PANEPROOF_DEBUG_PORT must be a whole number up to ${HIGHEST_PORT}`);
  const debugging = new (await loadDebugger()).Debugger();
  const url = await debugging.serve(port === undefined ? undefined : Number(port));
  process.stderr.write(`The inspector is at ${url}\n`);
  openInBrowser(url);
  return debugging;
}

/** The returned function is called when the test has ended, and resolves when the user has seen its failure. */
export async function debugTest(desktop: Desktop, test: RunningTest): Promise<() => Promise<void>> {
  opened ??= openDebugger();
  const end = (await opened).begin(desktop, {
    title: test.titles.join(' › '),
    mayStop: () => !unstopped.getStore(),
    liftTimeout: test.liftTimeout,
  });
  return () => {
    const { status, errors } = test.outcome();
    const [failure = { message: 'The test was expected to fail.' }] = errors;
    return end(test.hasFailed() && status !== 'interrupted' ? failure : undefined);
  };
}
