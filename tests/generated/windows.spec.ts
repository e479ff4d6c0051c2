import { expect, test } from '../conformance/suite.ts';
import { python } from '../forms/form.ts';
import { launchSwing } from '../forms/swing.ts';
import { randomFrom, SEEDS } from '../seeds.ts';
import { argumentsOf, controlsFrom } from './controls.ts';
import { Trial } from './trial.ts';

const gtk = (GTK_VERSION: string) => (args: string[]) => ({
  ...python('generated/gtk_window.py')(...args),
  env: { GTK_VERSION },
});

const TOOLKITS = {
  'GTK 3': gtk('3'),
  'GTK 4': gtk('4'),
  Qt: (args: string[]) => python('generated/qt_window.py')(...args),
  Swing: (args: string[]) => launchSwing('GeneratedWindow', args),
};

test.use({ desktopTrace: 'off' });

for (const [toolkit, launch] of Object.entries(TOOLKITS)) {
  test.describe(toolkit, () => {
    for (const seed of SEEDS) {
      test(`each verdict and action on the window of seed ${seed} is right, or refused`, async ({ desktop }) => {
        test.setTimeout(180_000);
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
