import type { App } from 'paneproof';
import { expect, test } from 'paneproof/test';
import { type Field, SCENARIOS, STARTING, type Step } from './scenarios.ts';

function play(app: App, step: Step): Promise<void> {
  const first = (field: Field) => app.locator(field === 'number' ? 'spinbutton' : 'textbox').first();
  switch (step[0]) {
    case 'press':
      return app.locator(`button:${step[1]}`).click();
    case 'menu':
      return app.selectMenu(step.slice(1));
    case 'fill':
      return first(step[1]).fill(step[2]);
    case 'expectValue':
      return expect(first(step[1])).toHaveValue(step[2]);
    case 'expectEnabled':
      return expect(app.locator(`button:${step[1]}`)).toBeEnabled();
  }
}

for (const [command, tests] of Object.entries(SCENARIOS)) {
  test.describe(command, () => {
    test.use({ appOptions: { command } });
    test.beforeAll(() => console.log(STARTING + command));
    for (const [number, steps] of tests.entries()) {
      test(`scenario ${number}`, async ({ app }) => {
        for (const step of steps) await play(app, step);
      });
    }
  });
}
