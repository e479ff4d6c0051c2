import type { App, Desktop, LaunchOptions } from 'paneproof';
import { expect, PACE, test } from '../conformance/suite.ts';
import { randomFrom, SEEDS } from '../seeds.ts';
import { argumentsOf, type Control, controlsFrom } from './controls.ts';
import { type Subject, Trial } from './trial.ts';

type Open = (desktop: Desktop, controls: Control[], seed: number) => Promise<Subject>;

/** Opens a window that takes its controls as arguments, and keeps printing their state. */
export const reporting =
  (launch: (args: string[]) => LaunchOptions): Open =>
  async (desktop, controls) => {
    const app = await desktop.launch(launch(argumentsOf(controls)));
    return { app, truthOf: async ({ name }) => (await nextReport(app))[name] };
  };

/** A report that the app began after this call, with no delayed change on its way. */
export async function nextReport(app: App) {
  const lines = () => app.output().stdout.split('\n').slice(0, -1);
  const seen = lines().length;
  const isFresh = () => lines().length > seen + 1 && !/"pending": ?true/.test(lines().at(-1) ?? '');
  await expect.poll(isFresh, { intervals: [20], timeout: 10_000 * PACE }).toBe(true);
  return JSON.parse(lines().at(-1) ?? '');
}

/** Declares a test for each seed. */
export function testGeneratedWindows(toolkit: string, open: Open) {
  test.describe(toolkit, () => {
    test.use({ desktopTrace: 'off' });

    for (const seed of SEEDS) {
      test(`each verdict and action on the window of seed ${seed} is right, or refused`, async ({ desktop }) => {
        test.setTimeout(240_000 * PACE);
        const controls = controlsFrom(seed);
        const trial = new Trial(await open(desktop, controls, seed));
        const { pick } = randomFrom(-seed);

        for (const control of controls.filter(({ kind }) => kind !== 'group' && kind !== 'tabs')) {
          await trial.act(control, pick);
          await trial.assertAll(control);
        }

        const { calls, refused, wrong } = trial;
        test
          .info()
          .annotations.push({ type: 'counts', description: JSON.stringify({ toolkit, calls, refused, wrong }) });
        expect(wrong, argumentsOf(controls).join(' ')).toEqual([]);
      });
    }
  });
}
