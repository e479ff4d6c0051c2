/** A run in which something is killed, and what must hold then. */
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { type App, type Desktop, PaneproofError } from 'paneproof';
import { expect } from 'paneproof/playwright';
import { descendantsOf, isAlive, type Process, processOf } from './census.ts';
import type { Kill, Run } from './plan.ts';
import { act, type Call, check } from './scenarios.ts';
import { daemonOf, type Victim } from './victims.ts';

/** The errors that one kill led to. */
export interface Aftermath {
  victim: Victim;
  /** The kind of call that was running, if any. */
  during: keyof typeof DEADLINES | 'no call';
  codes: string[];
  /** The most milliseconds that a call went on for after the kill. */
  slowest: number;
}

const DEADLINES = { launch: 30_000, action: 10_000, desktop: 10_000, assertion: 5000 };
const ALLOWANCE = 1000;
const POLL = 5;
/** No read goes through these, so until they have gone a true answer from the live app is no fault. */
const BYSTANDERS: Victim[] = ['session bus', 'window manager'];

/** A live form passes each at once. Most would also pass if a dead one were taken for an empty one. */
const PROBES = [
  check((app) => expect(app.locator('button:Nothing')).toBeHidden()),
  check((app) => expect(app.locator('button:Nothing')).not.toBeVisible()),
  check((app) => expect(app.locator('dialog:Nothing')).toHaveCount(0)),
  check((app) => expect(app.window()).toHaveTitle('Order form')),
  act((app) => app.locator('button:Submit').count()),
];
const NEVER_MET = check((app) => expect(app.locator('button:Submit')).not.toBeVisible());

/** `beforeKill` is for a last look at what is alive. */
export async function runWithKill(
  desktop: Desktop,
  { form, scenario }: Run,
  { victim, moment, call: litAt, fuse }: Kill,
  beforeKill: () => void,
): Promise<Aftermath> {
  const aftermath: Aftermath = { victim, during: 'no call', codes: [], slowest: 0 };
  const expected = victim === 'app' ? ['APP_EXITED', 'LAUNCH_FAILED'] : ['DESKTOP_UNAVAILABLE'];
  const older = descendantsOf(process.pid).map(({ pid }) => pid);
  let targets: Process[] = victim === 'app' ? [] : [daemonOf(victim)];
  let killedAt: number | undefined;
  let app: App | undefined;
  let running: Aftermath['during'] = 'no call';

  /** False if the call failed as it should after the kill. It throws on any other failure. */
  const passes = async (kind: keyof typeof DEADLINES, call: () => Promise<unknown>): Promise<boolean> => {
    const start = performance.now();
    running = kind;
    try {
      await call();
      return true;
    } catch (error) {
      const end = performance.now();
      if (killedAt === undefined || !(error instanceof PaneproofError) || !expected.includes(error.code)) throw error;
      const message = stripVTControlCharacters(error.message);
      expect(end - start, `the time for: ${message}`).toBeLessThan(DEADLINES[kind] + ALLOWANCE);
      aftermath.codes.push(error.code);
      aftermath.slowest = Math.max(aftermath.slowest, Math.round(end - Math.max(start, killedAt)));
      return false;
    } finally {
      running = 'no call';
    }
  };
  const make = (on: App, { kind, run }: Call) => passes(kind, () => run({ app: on, desktop, form }));
  const mustFail = async (on: App, call: Call): Promise<void> =>
    expect(await make(on, call), `whether this passed although the ${victim} was killed: ${call.source}`).toBe(false);
  const probe = async (on: App): Promise<void> => {
    while (BYSTANDERS.includes(victim) && targets.some(isAlive)) await delay(POLL);
    await Promise.all(PROBES.map((each) => mustFail(on, each)));
  };

  const strike = async (): Promise<void> => {
    await delay(fuse);
    beforeKill();
    // Until it has a window, the app is all that the launch has started.
    while (targets.length === 0) {
      targets = descendantsOf(process.pid).filter(({ pid }) => !older.includes(pid));
      if (targets.length === 0) await delay(POLL);
    }
    aftermath.during = running;
    killedAt = performance.now();
    for (const target of targets) if (isAlive(target)) process.kill(target.pid, 'SIGKILL');
    // In the same turn of the event loop, when paneproof can have heard nothing of it.
    if (app) await probe(app);
  };
  let struck: Promise<void> | undefined;
  const lightFuse = (): void => {
    struck = strike();
    // It is awaited below.
    struck.catch(() => {});
  };

  try {
    if (moment === 'launch') lightFuse();
    await passes('launch', async () => {
      app = await desktop.launch(form.launch());
    });
    if (app && moment !== 'launch') {
      if (victim === 'app') targets = (await desktop.apps()).flatMap(({ pid }) => processOf(pid) ?? []);
      if (moment === 'waiting') {
        await expect(app.locator('button:Submit')).toBeVisible();
        lightFuse();
        await mustFail(app, NEVER_MET);
      }
      for (const [at, call] of moment === 'scenario' ? scenario.calls.entries() : []) {
        if (at === litAt) lightFuse();
        if (killedAt !== undefined && call.kind !== 'desktop' && !BYSTANDERS.includes(victim))
          await mustFail(app, call);
        else await make(app, call);
      }
    }
  } finally {
    // No kill may land in the next test.
    await struck;
  }
  if (app) await probe(app);
  if (victim !== 'app') {
    const launched = await passes('launch', () => desktop.launch(form.launch()));
    expect(launched, `whether an app was launched without the ${victim}`).toBe(false);
  }
  return aftermath;
}
