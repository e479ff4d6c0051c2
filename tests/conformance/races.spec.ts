/** The app, or another call, gets in between finding an element and acting on it. */
import type { Desktop } from 'paneproof';
import { contextOf } from '../../dist/engine/index.js';
import { despite, eachForm, expect, expectAccount, finalAccount, REAL_AND_SEMANTIC, test } from './suite.ts';

/** Runs `interrupt` once, where a trace would take its picture: the element is found and checked, and nothing is sent. */
function beforeActingOn(desktop: Desktop, selector: string, interrupt: () => Promise<void>): void {
  const { observers } = contextOf(desktop);
  const observer = {
    async beforeAction(step: { selector: string | undefined }) {
      if (step.selector === selector && observers.delete(observer)) await interrupt();
    },
    async afterStep() {},
  };
  observers.add(observer);
}

eachForm((form) => {
  for (const input of REAL_AND_SEMANTIC) {
    test(`a button that is rebuilt between finding and acting gets one click (${input})`, async ({ app, desktop }) => {
      beforeActingOn(desktop, 'button:Phoenix', async () => {
        await app.locator('button:Rebuild').click({ input: 'semantic' });
        await expectAccount(app, 'Rebuild').toContain('done Rebuild');
      });

      await app.locator('button:Phoenix').click({ input, timeout: 30_000 });

      await expectAccount(app, 'Phoenix').not.toEqual([]);
      expect(await finalAccount(app)).toEqual(['click Rebuild', 'done Rebuild', 'click Phoenix']);
    });

    test(`two calls that check one box at once toggle it once (${input})`, async ({ app }) => {
      const boxes = [app.locator('checkbox:Remember me'), app.getByRole('checkbox', { name: 'Remember' })];

      await despite(form, 'semantic checking', input, async (options) => {
        const calls = boxes.map((box) => box.check({ ...options, timeout: 30_000 }));
        await Promise.allSettled(calls);
        await Promise.all(calls);
      });

      await expect(app.locator('checkbox:Remember me')).toBeChecked();
      expect(await finalAccount(app)).toEqual(['change Remember me true']);
    });
  }
});
