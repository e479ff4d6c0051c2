import { expect, test } from 'paneproof/playwright';
import { PNG } from 'pngjs';
import { platform } from '../../../packages/driver-uia/dist/index.js';
import { expectAccount, form } from '../form.ts';

test.use({ desktopOptions: { input: 'physical' } });

test('clicks land in an app that scales itself, and a screenshot shows the whole element', async ({ desktop }) => {
  expect(await desktop.displays()).toMatchObject([{ scale: 1.5, bounds: { width: 1280, height: 800 } }]);
  const app = await desktop.launch(form('--rows', '3'));
  await app.locator('listitem:Cherry').click();
  await app.locator('button:Submit').click();
  await expectAccount(app, 'change Fruit "Cherry"', 'click Submit');

  const list = app.locator('list:Fruit');
  const { width, height } = PNG.sync.read(await list.screenshot());
  expect(await list.boundingBox()).toMatchObject({ width, height });
});

test('clicks land in an app that the system stretches, and its items have their physical size', async ({ desktop }) => {
  const app = await desktop.launch(platform.sampleApps().Win32);
  await app.window().move({ x: 100, y: 100 });
  await app.locator('button:Submit').click();
  await expect.poll(() => app.output().stdout).toBe('submitted\n');

  const [list, item] = [await app.locator('list').boundingBox(), await app.locator('listitem:Apple').boundingBox()];
  expect(item?.width).toBeGreaterThan(0.9 * (list?.width ?? Number.NaN));
});
