import { expect, test } from '@playwright/test';
import { platform } from '../../packages/driver-uia/dist/index.js';
import { flatten } from '../../packages/model/dist/index.js';
import { form } from './form.ts';

/** Waits poll as well, so only the driver's own interface shows whether events come. */
export function testEvents(kind: string, type: 'focus' | 'invoke', names: string[]): void {
  test(`${kind} wakes whoever watches the app`, async () => {
    const signal = AbortSignal.timeout(20_000);
    const [APP, CHANGES] = [1, 2];
    let wakes = 0;
    const driver = await platform.open({}, (event) => event.to === CHANGES && wakes++);
    try {
      const app = await driver.launch(APP, { command: form().command, args: [], env: {}, cwd: undefined }, signal);
      await expect.poll(() => app.windows(signal)).toHaveLength(1);
      const buttons = flatten(await app.read({ facets: [], hidden: false }, signal)).filter(({ name }) =>
        names.includes(name),
      );
      await app.subscribe(CHANGES, 'change', signal);
      // The listener subscribes in its own time.
      const change = async (): Promise<number> => {
        for (const button of buttons) expect(await app.perform(button.key, { type }, signal)).toBe(true);
        return wakes;
      };
      await expect.poll(change, { timeout: 10_000 }).toBeGreaterThan(0);
    } finally {
      await driver.close();
    }
  });
}
