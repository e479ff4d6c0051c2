import { expect, test } from '@playwright/test';
import { platform } from '../../../packages/driver-uia/dist/index.js';
import { flatten } from '../../../packages/model/dist/index.js';
import { form } from '../form.js';

// Waits poll as well, so only the driver's own interface shows whether events come.
test('a change in the app wakes whoever watches it', async () => {
  const signal = AbortSignal.timeout(20_000);
  const driver = await platform.open({});
  try {
    const app = await driver.launch({ command: form().command, args: [], env: {}, cwd: undefined }, signal);
    let wakes = 0;
    app.watch(() => wakes++, signal);
    await expect.poll(() => app.windows(signal)).toHaveLength(1);
    const elements = flatten(await app.read({ facets: [], hidden: false }, signal));
    const submit = elements.find(({ name }) => name === 'Submit');
    wakes = 0;
    expect(submit && (await app.perform(submit, { type: 'invoke' }, signal))).toBe(true);
    await expect.poll(() => wakes).toBeGreaterThan(0);
  } finally {
    await driver.close();
  }
});
