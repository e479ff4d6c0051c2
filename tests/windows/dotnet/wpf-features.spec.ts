/** The features around the locators, each as its user meets it, on the WPF Customer window. */
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { account, CORE, expect, expectAccount, test } from '../../conformance/suite.ts';
import { forms, wpf } from '../../fixtures.ts';
import { serveCommand } from '../../inspector/server.ts';
import { paneproof, playwrightProject } from '../../programs.ts';
import { connect } from '../../tools/clients.ts';
import { openTrace } from '../../traces.ts';
import { saved } from './customer.ts';

const AsyncFunction = (async () => {}).constructor;
const launch = wpf.launch('--customer');

if (forms.includes(wpf)) {
  test.describe('WPF features', () => {
    test.use({ appOptions: launch, desktopTrace: 'off' });

    test('the trace of a failed test shows the window as it was at the failure', async () => {
      const cwd = test.info().outputPath();
      const playwright = await playwrightProject(cwd, {
        'age.spec.ts': `import { expect, test } from 'paneproof/playwright';
test.use({ appOptions: ${JSON.stringify(launch)} });
test('age', async ({ app }) => {
  await app.locator('textbox:Age').fill('200');
  await app.locator('checkbox:Express').check();
  await expect(app.locator('button:Save')).toBeEnabled({ timeout: 1000 });
});`,
      });

      const { status, stdout, stderr } = await playwright(['test', '--timeout=90000']);

      expect({ status, stdout }, stderr).toEqual({
        status: 1,
        stdout: expect.stringContaining('paneproof show-trace'),
      });
      const files = await readdir(path.join(cwd, 'out'), { recursive: true });
      const dir = path.join(cwd, 'out', path.dirname(files.find((file) => file.endsWith('trace.jsonl'))));
      const trace = await openTrace(dir);
      const failure = trace.steps.find(({ result }) => result?.status === 'failed');
      expect(trace.sourceAt(failure.location)).toContain('toBeEnabled');
      const elements = await trace.elementsOf(failure.after);
      const field = elements.find(({ role, name }) => role === 'textbox' && /^Age/.test(name));
      expect(field.value).toBe('200');
      const error = elements.find(({ name }) => name === 'Age must be 0 to 150');
      const pixels = await trace.pixelsOf(failure.after, error.bounds);
      expect(pixels.some((red, at) => at % 4 === 0 && red > 150 && pixels[at + 1] < 100)).toBe(true);
      expect(trace.output('stdout')).toContain('"target":"Express"');
    });

    test('guard gives the view model its values back', CORE, async ({ app }) => {
      await app.locator('textbox:Name').fill('Ada');
      const before = await saved(app);

      const change = async () => {
        await app.locator('textbox:Name').fill('Grace');
        await app.locator('checkbox:Express').check();
        await app.locator('radio:Premium').check();
        await app.locator('spinbutton:Seats').fill('7');
        await app.locator('slider:Discount').fill('15');
        await app.locator('combobox:Country').selectOption('Kenya');
        await app.locator('combobox:Currency').selectOption('JPY');
        await app.locator('tab:History').select();
        return saved(app);
      };
      const changed = await app.guard(change, { ignore: ['table:Orders >> *'] });

      expect(changed).toMatchObject({ Name: 'Grace', Express: true, Plan: 'Premium', Seats: 7, Country: 'Kenya' });
      expect(await saved(app)).toEqual(before);
    });

    test('a combo box that the capture did not open is not taken for restored', async ({ app }) => {
      const state = await app.captureState({ visitTabs: false, ignore: ['table:Orders >> *'] });

      await app.locator('combobox:Country').selectOption('Kenya');

      await expect(app.restoreState(state)).rejects.toThrow('combobox:Country unread value');
    });

    test('audit --keyboard finds the control that Tab skips, and changes nothing', async ({ app }, testInfo) => {
      test.slow();
      const before = await saved(app);
      const args = ['audit', '--keyboard', '--timeout', '240000', '--format', 'json', '--app', `${app.pid}`];

      const { status, stdout, stderr } = await paneproof(args, { cwd: testInfo.outputPath() });

      expect(status, stderr).toBe(1);
      const { violations, warnings } = JSON.parse(stdout);
      const aboutKeys = violations.filter(({ rule }) => /^(keyboard|focus)-/.test(rule));
      expect(aboutKeys.map(({ rule, selector }) => `${rule} ${selector}`)).toEqual([
        'keyboard-unreachable button:Other thread',
      ]);
      expect(warnings).toEqual([]);
      expect(await saved(app)).toEqual(before);
    });

    test('what codegen has recorded gives the view model the same values', async ({ app, desktop }, testInfo) => {
      const out = testInfo.outputPath('recorded.spec.ts');
      const recorder = await serveCommand(['codegen', '--no-open', '--app', `${app.pid}`, '--out', out]);
      const click = async (selector: string) => {
        const { x, y } = await recorder.placeOf(selector);
        await desktop.mouse.move(x, y);
        await desktop.mouse.click(x, y);
      };
      const statements = [
        "await app.locator('textbox:Name').fill('Ada');",
        "await app.locator('checkbox:Express').check();",
        "await app.locator('combobox:Currency').selectOption('JPY');",
        "await app.selectMenu(['Customer', 'Save']);",
      ];
      try {
        await click('textbox:Name');
        for (const key of 'Ada') await desktop.keyboard.press(key);
        await click('checkbox:Express');
        await click('combobox:Currency');
        await click('listitem:JPY');
        await click('menuitem:Customer');
        await click('menuitem:Save');
        await recorder.expectStatements().toEqual(statements);
      } finally {
        await recorder.stop();
      }
      expect(await readFile(out, 'utf8')).toContain(statements.map((line) => `  ${line}\n`).join(''));
      await expectAccount(app, 'Customer').toEqual([expect.stringMatching(/"Name":"Ada".*"Currency":"JPY"/)]);
      const [recorded] = account(app, 'Customer');

      await app.restart();
      await AsyncFunction('app', statements.join('\n'))(app);

      await expect.poll(() => account(app, 'Customer').at(-1)).toBe(recorded);
    });

    test('the MCP tools read the window and act on it', async ({ app, desktop }, testInfo) => {
      const tools = await connect('MCP', { env: desktop.env, cwd: testInfo.outputPath() });
      try {
        const { text } = await tools.call('snapshot', { app: app.pid, refs: true, format: 'text', interactive: true });
        const [, target] = /textbox:Name +# (s\d+:e\d+)/.exec(text) ?? [];
        const filled = await tools.call('act', { action: 'fill', target, value: 'Ada', verify: true });
        await tools.call('act', { action: 'check', target: 'checkbox:Express', app: app.pid });
        await tools.call('act', { action: 'click', target: 'button:Save', app: app.pid });
        await tools.call('wait', { for: 'element', target: 'text:Saved 1', app: app.pid });

        expect(filled.changes).toEqual([
          { kind: 'changed', target: 'textbox:Name', property: 'value', before: '', after: 'Ada' },
        ]);
        await expectAccount(app, 'Customer').toEqual([expect.stringMatching(/"Name":"Ada".*"Express":true/)]);
        const picture = await tools.call('screenshot', { window: 'Customer', max_size: 300 });
        expect(picture).toMatchObject({ width: 300, screenshot_base64: expect.any(String) });
      } finally {
        await tools.close();
      }
    });
  });
}
