import { openDesktop } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { PNG } from 'pngjs';
import { failureOf } from '../../conformance/suite.ts';
import { account, expectAccount, form } from '../form.ts';
import { callWindows } from '../win32.ts';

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
  const call = callWindows.bind(undefined, 'user32');
  const usual = call('OpenInputDesktop', 0, 0, GENERIC_ALL);
  const locked = call('CreateDesktopW', 'Locked', 0, 0, 0, GENERIC_ALL);
  const submit = app.locator('button:Submit');
  await expect(submit).toBeVisible({ timeout: 30_000 });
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

test('an app that exits in the middle of a read gives APP_EXITED, although Windows says that access is denied', async ({
  app,
}) => {
  const WM_APP = 0x8000;
  callWindows('user32', 'SendMessageW', callWindows('user32', 'FindWindowW', 'OrderForm', 0), WM_APP);

  expect(await failureOf(app.locator('textbox:Name').inputValue())).toMatchObject({
    code: 'APP_EXITED',
    message: expect.stringContaining('exited with status 3'),
  });
});

test('an app whose token is closed to us, as an elevated one of another user is, gives ACCESS_DENIED', async ({
  app,
}) => {
  const [QUERY_LIMITED_INFORMATION, WRITE_DAC, DACL_INFORMATION] = [0x1000, 0x40000, 4];
  const [token, descriptor] = [Buffer.alloc(8), Buffer.alloc(8)];
  const owner = callWindows('kernel32', 'OpenProcess', QUERY_LIMITED_INFORMATION, 0, app.pid);
  callWindows('advapi32', 'OpenProcessToken', owner, WRITE_DAC, token);
  // It denies TOKEN_QUERY to everyone.
  callWindows('advapi32', 'ConvertStringSecurityDescriptorToSecurityDescriptorW', 'D:(D;;0x8;;;WD)', 1, descriptor, 0);
  const [handle, address] = [token, descriptor].map((bytes) => Number(bytes.readBigInt64LE()));
  expect(callWindows('advapi32', 'SetKernelObjectSecurity', handle, DACL_INFORMATION, address) & 1).toBe(1);

  const denied = { code: 'ACCESS_DENIED', message: expect.stringContaining('elevated') };
  expect(await failureOf(app.locator('button:Submit').click())).toMatchObject(denied);
  await expect(expect(app.locator('button:Nothing')).toBeHidden()).rejects.toMatchObject(denied);
  expect(account(app)).toEqual([]);
});
