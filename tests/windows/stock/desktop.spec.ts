import koffi from 'koffi';
import { openDesktop } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { PNG } from 'pngjs';
import { expectAccount, form } from '../form.ts';

test.use({ appOptions: form() });

test('a window is moved, resized and restored without taking the foreground', async ({ app, desktop }) => {
  const front = await desktop.launch({ command: 'notepad' });
  await front.window().activate();
  const window = app.window();
  await window.move({ x: 40, y: 30 });
  await window.resize({ width: 900, height: 500 });
  await window.minimize();
  await window.restore();
  expect(await window.boundingBox()).toEqual({ x: 40, y: 30, width: 900, height: 500 });
  await app.locator('textbox:Name').fill('Ada', { input: 'semantic' });
  await app.locator('checkbox:Remember me').check({ input: 'semantic' });
  expect((await desktop.foreground())?.pid).toBe(front.pid);
});

test('a screenshot shows the element, with its colours the right way round', async ({ app }) => {
  const bar = app.locator('progressbar:Progress');
  const { width, height, data } = PNG.sync.read(await bar.screenshot());
  expect(await bar.boundingBox()).toMatchObject({ width, height });
  const [red = 0, , blue = 0, alpha] = data.subarray(4 * (width * (height >> 1) + 10));
  expect({ isBlue: blue > 2 * red, alpha }).toEqual({ isBlue: true, alpha: 255 });
});

test('a private desktop is refused by name', async () => {
  await expect(openDesktop({ headless: true })).rejects.toThrow('{ headless: true } is not available on Windows');
});

test('while input goes to another desktop, real input names that cause and actions still work', async ({ app }) => {
  const GENERIC_ALL = 0x10000000;
  const user32 = koffi.load('user32.dll');
  // The unused parameters are explained in the driver's ffi.ts.
  const call = (name: string, ...values: unknown[]): number =>
    user32.func(name, 'intptr_t', [typeof values[0] === 'string' ? 'str16' : 'intptr_t', ...Array(5).fill('intptr_t')])(
      ...values,
      ...Array(6 - values.length).fill(0),
    );
  const usual = call('OpenInputDesktop', 0, 0, GENERIC_ALL);
  const locked = call('CreateDesktopW', 'Locked', 0, 0, 0, GENERIC_ALL);
  const submit = app.locator('button:Submit');
  await expect(submit).toBeVisible();
  expect(call('SwitchDesktop', locked)).toBeTruthy();
  try {
    await expect(submit.click({ input: 'physical' })).rejects.toMatchObject({
      code: 'DESKTOP_UNAVAILABLE',
      message: expect.stringContaining('the desktop is locked'),
    });
    await submit.click();
    await expectAccount(app, 'click Submit');
  } finally {
    call('SwitchDesktop', usual);
  }
});
