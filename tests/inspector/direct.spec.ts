/** What only X11 brings to recording on a visible desktop. The rest is in ../conformance/record.spec.ts. */
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type Desktop, openDesktop } from 'paneproof';
import { account } from '../conformance/suite.ts';
import { gtk3 } from '../fixtures.ts';
import { python } from '../forms/form.ts';
import { gtk3App } from '../inline-apps.ts';
import { test as base, CORE, expect, expectToPass } from './page.ts';
import { PASSWORD } from './scenario.ts';
import { type Served, serveCommand } from './server.ts';

const test = base.extend<{ desktop: Desktop; record(...args: string[]): Promise<Served> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  desktop: async ({}, use) => {
    await using desktop = await openDesktop();
    await use(desktop);
  },
  record: async ({ desktop, folder }, use) => {
    let served: Served | undefined;
    await use(async (...args) => {
      served = await serveCommand(['codegen', '--no-open', '-o', 'a.spec.ts', ...args], {
        cwd: folder,
        env: desktop.env,
      });
      return served;
    });
    await served?.stop();
  },
});

const { command = '', args = [] } = gtk3.launch();

async function click(desktop: Desktop, served: Served, selector: string) {
  const { x, y } = await served.placeOf(selector);
  await desktop.mouse.click(x, y);
}

test('--headed records a calculation, by pointer and by keys, that passes', async ({ desktop, record, folder }) => {
  const served = await record('--headed', '--', 'galculator');
  for (const key of ['7', '7', '*']) await click(desktop, served, `button:${key}`);
  await desktop.keyboard.type('6+1=');
  await served.placeOf('textbox[value="463"]');
  await served.ask({ type: 'assert', kind: 'value', key: (await served.matches('textbox'))[0].key });

  expect((await served.statements()).slice(2)).toEqual([
    "await app.locator('button:*').click();",
    "await app.window().pressSequentially('6+1=');",
    "await expect(app.locator('textbox')).toHaveValue('463');",
  ]);
  await served.stop();
  expect(await desktop.windows()).toEqual([]);
  await expectToPass(folder, 'a.spec.ts');
});

test(
  'a password that is typed faster than the app is read stays out of the file',
  CORE,
  async ({ desktop, record, folder }) => {
    const served = await record('--headed', '--', command, ...args);
    await served.placeOf('textbox[focused]:Name');
    await desktop.keyboard.type(`Ada\t${PASSWORD}`);

    await served.expectStatements().toContain("await app.locator('textbox:Password').fill(TEST_PASSWORD);");
    expect((await served.statements())[0]).toBe("await app.locator('textbox:Name').fill('Ada');");
    await served.stop();
    expect(await readFile(path.join(folder, 'a.spec.ts'), 'utf8')).not.toMatch(/hunt|-22/);
  },
);

test(
  'what is typed into a screen locker is not recorded, although the app keeps the focus',
  CORE,
  async ({ desktop, record }) => {
    const app = await desktop.launch(gtk3.launch());
    const served = await record('--app', `${app.pid}`);
    await served.placeOf('textbox[focused]:Name');

    const locker = await desktop.launch(python('gtk3/locker.py')());
    await expect.poll(() => account(locker)).toContain('locked Screen');
    await desktop.keyboard.type('abc\n');
    await click(desktop, served, 'button:Submit');
    await expect.poll(() => account(locker)).toContain('press Screen');
    await locker.close();

    await desktop.keyboard.type('Ada');
    await served.expectStatements().toEqual(["await app.locator('textbox:Name').fill('Ada');"]);
  },
);

test("a screen locker's keys are not taken for those of a popup that the app has open", async ({ desktop, record }) => {
  const app = await desktop.launch(
    gtk3App(`add(Gtk.Entry(), 'Name')
toast = Gtk.Window(type=Gtk.WindowType.POPUP)
toast.add(Gtk.Label(label='Saved'))
toast.show_all()`),
  );
  const served = await record('--app', `${app.pid}`);
  await served.placeOf('textbox[focused]:Name');

  const locker = await desktop.launch(python('gtk3/locker.py')());
  await expect.poll(() => account(locker)).toContain('locked Screen');
  await desktop.keyboard.type('qzx');
  await click(desktop, served, 'textbox:Name');
  await expect.poll(() => account(locker)).toContain('press Screen');
  await locker.close();

  await desktop.keyboard.press('F7');
  await served.expectStatements().toEqual([expect.stringContaining("press('F7')")]);
});

test('a test that was recorded on a running app attaches to it', async ({ desktop, record, folder }) => {
  const app = await desktop.launch({ command: 'galculator' });
  const served = await record('--app', `${app.pid}`);
  await click(desktop, served, 'button:7');
  await served.expectStatements().toHaveLength(1);
  await served.stop();

  await expectToPass(folder, 'a.spec.ts', { env: desktop.env });
  expect(await app.locator('textbox').inputValue()).toBe('77');
});

test('a tried action that uses the real pointer is recorded once', async ({ desktop, record }) => {
  const served = await record('--headed', '--allow-focus', '--', command, ...args);
  await served.ask({ type: 'try', selector: 'button:Reset', action: 'dblclick', value: '' });
  await click(desktop, served, 'button:Submit');

  await served
    .expectStatements()
    .toEqual(["await app.locator('button:Reset').dblclick();", "await app.locator('button:Submit').click();"]);
});

test('the display outlasts windows and keymaps that change while it is recorded', async ({ desktop, record }) => {
  const app = await desktop.launch(gtk3.launch());
  const served = await record('--app', `${app.pid}`);
  for (let round = 0; round < 10; round++) {
    const other = await desktop.launch({ command: 'galculator' });
    // No layout has these, so each changes the keymap.
    await desktop.keyboard.type(
      Array.from({ length: 40 }, (_, at) => String.fromCodePoint(0x4e00 + 40 * round + at)).join(''),
    );
    await other.close();
  }

  await click(desktop, served, 'button:Submit');
  await served.expectStatements().toEqual(["await app.locator('button:Submit').click();"]);
});
