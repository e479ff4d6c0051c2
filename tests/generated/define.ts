import type { LaunchOptions } from 'paneproof';
import { expect, PACE, test } from '../conformance/suite.ts';
import { randomFrom, SEEDS } from '../seeds.ts';
import { argumentsOf, controlsFrom } from './controls.ts';
import { Trial } from './trial.ts';

/** Declares a test for each seed. */
export function testGeneratedWindows(toolkit: string, launch: (args: string[]) => LaunchOptions) {
  test.describe(toolkit, () => {
    test.use({ desktopTrace: 'off' });

    for (const seed of SEEDS) {
      test(`each verdict and action on the window of seed ${seed} is right, or refused`, async ({ desktop }) => {
        test.setTimeout(120_000 * PACE);
        const controls = controlsFrom(seed);
        const trial = new Trial(await desktop.launch(launch(argumentsOf(controls))));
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
