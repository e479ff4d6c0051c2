/** Recording on a visible desktop. The test's desktop stands in for that, and its real pointer and keys for a person. */
import { readFile } from 'node:fs/promises';
import type { Desktop } from 'paneproof';
import { forms } from '../fixtures.ts';
import { fillInForm, PASSWORD, RECEIVED, type User } from '../inspector/scenario.ts';
import { type Served, serveCommand } from '../inspector/server.ts';
import { account, CORE, eachForm, expect, expectAccount, expectLatest, test } from './suite.ts';

const AsyncFunction = (async () => {}).constructor;

function userOn({ mouse, keyboard }: Desktop, served: Served): User {
  const hover = async (selector: string, steps = 1) => {
    const { x, y } = await served.placeOf(selector);
    await mouse.move(x, y, { steps });
    return { x, y };
  };
  return {
    async click(selector, options) {
      const { x, y } = await hover(selector);
      await mouse.click(x, y, options);
    },
    hover: async (selector) => void (await hover(selector)),
    async drag(from, to) {
      await hover(from);
      await mouse.down();
      await hover(to, 8);
      await mouse.up();
    },
    type: (text) => keyboard.type(text),
    press: (key) => keyboard.press(key),
  };
}

const recording = test.extend<{ recorder: Served & { user: User; file(): Promise<string> } }>({
  recorder: async ({ app, desktop }, use, testInfo) => {
    const out = testInfo.outputPath('recorded é.spec.ts');
    // The window may belong to another process than the one that was started, and a browser titles it late.
    await expect(app).toHaveTitle('Order form');
    const { pid } = (await desktop.windows()).find(({ title }) => title === 'Order form');
    const args = ['codegen', '--no-open', '--app', `${pid}`, '--out', out];
    const served = await serveCommand(args, { env: desktop.env });
    await use({ ...served, user: userOn(desktop, served), file: () => readFile(out, 'utf8') });
    await served.stop();
  },
});

eachForm((form) => {
  recording('real input becomes statements that do the same again', async ({ app, recorder }) => {
    test.slow();
    const statements = await fillInForm(recorder.user, recorder, {
      knowsDisabled: !form.limits.includes('disabled states'),
    });
    await expectLatest(app, 'OK').toBe('click OK');
    expect(await recorder.file()).toContain(statements.map((line) => `  ${line}\n`).join(''));
    expect(await recorder.file()).not.toContain(PASSWORD);

    await app.restart();
    await expect.poll(async () => (await recorder.status()).ended?.message).toMatch(/exited|ended/);
    expect(await recorder.statements()).toEqual(statements);
    await AsyncFunction('app', 'TEST_PASSWORD', statements.join('\n'))(app, PASSWORD);
    await expectLatest(app, 'OK').toBe('click OK');
    expect(account(app).filter((line) => RECEIVED.includes(line))).toEqual(RECEIVED);
  });

  recording(
    'nothing that goes to another app is recorded',
    form === forms[0] ? CORE : {},
    async ({ app, desktop, recorder }) => {
      const other = await desktop.launch(form.launch());
      await other.locator('textbox:Name').click();
      await desktop.keyboard.type('not yours');
      await desktop.keyboard.press('Enter');
      await other.locator('button:Submit').click();
      await expectAccount(other).toContain('change Name "not yours"');
      await other.close();

      await app.window().activate();
      await recorder.user.click('textbox:Name');
      for (const key of 'Mine') await recorder.user.press(key);
      await recorder.user.press('Control+N');
      await recorder
        .expectStatements()
        .toEqual([
          "await app.locator('textbox:Name').fill('Mine');",
          expect.stringMatching(/\.press\('Control\+n'\);$/),
        ]);
    },
  );
});
