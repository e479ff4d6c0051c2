import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { account, CORE, eachForm, expect, expectAccount, expectLatest, failureOf, test } from './suite.ts';

eachForm((form) => {
  test('a crash ends a wait at once, with the status and the last output', CORE, async ({ app }) => {
    await app.locator('button:Crash').click();

    const error = await failureOf(app.locator('button:Never').waitFor({ timeout: 0 }));
    expect(error.code).toBe('APP_EXITED');
    expect(error.message).toMatch(/^locator\.waitFor: .* exited with status 3\n/);
    expect(error.message).toMatch(/Its last output \(stderr\):\n(.*\n)* {2}boom/);
    expect(await app.waitForExit()).toEqual({ code: 3, signal: null });
  });

  test('no matcher passes on an app that dies, negated or not', async ({ app }) => {
    await app.locator('button:Crash').click();

    await expect(expect(app.locator('button:Submit')).toBeHidden()).rejects.toThrow('exited with status 3');
    await expect(expect(app.locator('button:Submit')).not.toBeVisible()).rejects.toThrow('exited with status 3');
    await expect(expect(app.locator('button:Submit')).toHaveCount(0)).rejects.toThrow('exited with status 3');
  });

  test('close asks the window first, and later calls say that the app is closed', async ({ app }) => {
    await app.close();

    expect(account(app)).toEqual(['close Order form']);
    expect(await failureOf(app.locator('button:Submit').click())).toMatchObject({ code: 'APP_EXITED' });
    expect(() => process.kill(app.pid, 0)).toThrow('ESRCH');
  });

  test('restart keeps the home folder, and locators carry on', async ({ app, desktop }) => {
    const name = app.locator('textbox:Name');
    const { pid } = app;
    await name.fill('before');
    await writeFile(path.join(desktop.home, 'kept'), 'yes');

    await app.restart();

    expect(app.pid).not.toBe(pid);
    await expect(name).toHaveValue('');
    expect(await readFile(path.join(desktop.home, 'kept'), 'utf8')).toBe('yes');
  });

  test('two copies of one app keep apart', async ({ app, desktop }) => {
    const other = await desktop.launch(form.launch());

    await app.locator('textbox:Name').pressSequentially('first');
    await other.locator('textbox:Name').pressSequentially('second');
    await Promise.all([app.locator('button:Submit').click(), other.locator('button:Reset').click()]);

    await expectLatest(app, 'Name').toBe('change Name "first"');
    await expectLatest(other, 'Name').toBe('change Name "second"');
    await expectAccount(app, 'Submit').toHaveLength(1);
    await expectAccount(other, 'Reset').toHaveLength(1);
    expect([...account(app, 'Reset'), ...account(other, 'Submit')]).toEqual([]);
  });

  test('attach finds a running app by pid, name or title', async ({ app, desktop }) => {
    // The window may belong to a child of the process that was launched.
    await expect(app).toHaveTitle('Order form');
    const owner = (await desktop.windows()).find(({ title }) => title === 'Order form')?.pid;
    const info = (await desktop.apps()).find(({ pid }) => pid === owner);

    for (const query of [{ pid: owner }, { name: info?.name, title: /form$/ }, { title: 'order form' }]) {
      const attached = await desktop.attach(query);
      expect(attached.pid).toBe(owner);
      await expect(attached.locator('text:Ready')).toBeVisible();
    }
    const error = await failureOf(desktop.attach({ title: 'No such title', timeout: 200 }));
    expect(error.message).toContain(`(pid ${owner}): "Order form"`);
  });

  test('homeFiles are written first, and only inside the home folder', async ({ desktop }) => {
    const error = await failureOf(
      desktop.launch({ ...form.launch(), homeFiles: { 'fine.txt': '', '../outside.txt': '' } }),
    );
    expect(error.code).toBe('INVALID_ARGUMENT');
    expect(await readdir(desktop.home)).not.toContain('fine.txt');

    await desktop.launch({ ...form.launch(), homeFiles: { '.config/my app/é.ini': 'a=1' } });
    expect(await readFile(path.join(desktop.home, '.config/my app/é.ini'), 'utf8')).toBe('a=1');
  });
});
