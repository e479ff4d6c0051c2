import { PaneproofError, parseSelector } from '@paneproof/model';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { AppContext, DesktopContext } from '../context.js';
import { NotYet, retry } from './retry.js';
import { runStep, Step } from './step.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const never = () => new Promise(() => {});

function setUp({ sync = async () => {}, timeout = 1000 } = {}) {
  const desktop = new DesktopContext(
    { driver: { input: {} }, lost: new AbortController().signal },
    { input: 'auto', allowFocus: true, timeout },
  );
  const listeners = [];
  const app = new AppContext(desktop, 'app', {
    exited: never(),
    driver: { sync },
    subscribe: async (_, listener) => listeners.push(listener),
  });
  const run = (body) =>
    runStep(
      { desktop, app, selector: parseSelector('button') },
      Step.action('locator.click', 'Click'),
      undefined,
      body,
    ).catch((error) => error);
  return { desktop, run, announce: () => listeners.map((listener) => listener()) };
}

test('folds repeated reasons, and explains only near the end', async () => {
  const explain = vi.fn(() => ['A hint.']);
  let tries = 0;
  const result = setUp().run((call) =>
    retry(call, async () => {
      throw new NotYet(++tries < 3 ? 'no match' : 'disabled', { explain });
    }),
  );
  await vi.advanceTimersByTimeAsync(1000);

  expect((await result).message).toBe(
    `locator.click: timed out after 1 s waiting for button\n  no match (×2)\n  disabled (×${tries - 2})\nA hint.`,
  );
  expect(explain).toHaveBeenCalledTimes(2);
});

test('a last try or explanation that is too slow leaves what was known before', async () => {
  let explanations = 0;
  const explain = () => (++explanations === 1 ? ['A hint.'] : never());
  const result = setUp().run((call) =>
    retry(call, async () => {
      if (call.remaining < 200) await never();
      throw new NotYet('no match', { explain });
    }),
  );
  await vi.advanceTimersByTimeAsync(1750);

  expect((await result).message).toMatch(/^locator.click: timed out after 1 s .*\n {2}no match \(×\d+\)\nA hint.$/);
});

test('an event ends the pause between tries', async () => {
  const { run, announce } = setUp();
  const attempt = vi.fn(() => Promise.reject(new NotYet('no match')));
  run((call) => retry(call, attempt));
  await vi.advanceTimersByTimeAsync(450);
  const before = attempt.mock.calls.length;

  announce();
  await vi.advanceTimersByTimeAsync(0);

  expect(attempt).toHaveBeenCalledTimes(before + 1);
});

test('a long wait looks less and less often, but twice a second', async () => {
  const { run } = setUp({ timeout: 60_000 });
  const times = [];
  run((call) => retry(call, () => Promise.reject(new NotYet(`try ${times.push(performance.now())}`))));
  await vi.advanceTimersByTimeAsync(10_000);

  const pauses = times.slice(1).map((time, at) => ({ waited: times[at] - times[0], pause: time - times[at] }));
  expect(times.length).toBeLessThan(45);
  for (const { waited, pause } of pauses) expect(pause).toBeLessThanOrEqual(Math.min(500, Math.max(100, waited / 8)));
});

test('sends nothing once the deadline has passed', async () => {
  const deliver = vi.fn();
  const result = setUp().run(async (call) => {
    await new Promise((resolve) => setTimeout(resolve, 1100));
    await call.send('physical', deliver);
  });
  await vi.advanceTimersByTimeAsync(1100);

  expect(await result).toMatchObject({ code: 'TIMEOUT', retry: 'safe' });
  expect(deliver).not.toHaveBeenCalled();
});

test.each([
  ['frozen', never, 'APP_NOT_RESPONDING'],
  ['slow to read', async () => {}, 'TIMEOUT'],
])('a call that hangs on an app that is %s ends within a second of its deadline', async (_, sync, code) => {
  const result = setUp({ sync }).run(never);
  await vi.advanceTimersByTimeAsync(1999);

  expect(await Promise.race([result, 'still running'])).toMatchObject({ code });
});

test('a failure after delivery is unsafe to retry, unless nothing was sent after all', async () => {
  const failAfter = (deliver) =>
    setUp().run(async (call) => {
      await call.send('semantic', deliver);
      throw new PaneproofError('NO_EFFECT', 'nothing');
    });

  expect(await failAfter(async () => true)).toMatchObject({ retry: 'unsafe' });
  expect(await failAfter(async () => false)).toMatchObject({ retry: 'safe' });
});

test('closing the desktop ends a wait, and the step reports it', async () => {
  const { desktop, run } = setUp();
  const steps = [];
  desktop.listeners.add((step) => steps.push(step));
  const result = run(never);

  desktop.abortCalls();

  expect(await result).toMatchObject({ code: 'DESKTOP_UNAVAILABLE' });
  expect(steps).toMatchObject([{ title: 'Click button', api: 'locator.click' }]);
  expect((await steps[0].finished).error).toBe(await result);
});

test('an app that has been slow all along is not called frozen, and the last reason is kept', async () => {
  const slowly = () => new Promise((resolve) => setTimeout(resolve, 2200));
  const result = setUp({ sync: slowly, timeout: 5000 }).run((call) =>
    retry(call, async () => {
      await slowly();
      throw new NotYet('too many rows', { code: 'LIMIT_EXCEEDED' });
    }),
  );

  await vi.runAllTimersAsync();

  expect(await result).toMatchObject({ code: 'LIMIT_EXCEEDED' });
});
