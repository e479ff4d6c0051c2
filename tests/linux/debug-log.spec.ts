import { expect, test } from '../conformance/suite.ts';
import { gtk3App } from '../inline-apps.ts';
import { runUnder } from './both-runners.ts';

const app = gtk3App(`entry = add(Gtk.Entry(visibility=False), 'Password')
label = add(Gtk.Label(label='Empty'))
entry.connect('changed', lambda _: label.set_text('Got ' + entry.get_text()))`);

const source = `import { expect, test } from 'paneproof/test';
  test.use({ appOptions: ${JSON.stringify(app)} });
  test('logs in', async ({ app }) => {
    await app.locator('textbox:Password').fill(process.env.PASSWORD);
    await expect(app.locator('text')).toHaveText('Welcome', { timeout: 1000 }).catch(() => {});
  });`;

test('the debug log lists each call and why it waited, without the password', async () => {
  const env = { PASSWORD: 'hunter-2222' };

  const { stdout, stderr } = await runUnder('paneproof/test', source, { env: { ...env, DEBUG: 'paneproof:*' } });

  const log = stdout + stderr;
  expect(log).toMatch(/paneproof:api => Fill textbox:Password\n.*paneproof:api <= Fill textbox:Password succeeded/s);
  expect(log).toMatch(/paneproof:api +received "Got •••".*<= Expect toHaveText text failed/s);
  expect(log).not.toContain('hunter');
});
