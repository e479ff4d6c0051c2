/** Automation peers with bugs of their own must not make a test pass, or act on another control. */
import { CORE, expect, messageOf, test } from '../../conformance/suite.ts';
import { forms, wpf } from '../../fixtures.ts';

if (forms.includes(wpf)) {
  test.describe('WPF peers with bugs', () => {
    test.use({ appOptions: wpf.launch('--faulty'), desktopTrace: 'off' });

    test('a property whose getter throws is not known', CORE, async ({ app }) => {
      const [box, field] = [app.locator('checkbox:Express'), app.locator('textbox')];

      expect(await messageOf(expect(box).not.toBeChecked())).toContain('whether it is checked');
      expect(await messageOf(box.uncheck())).toContain('whether it is checked');
      expect(await messageOf(expect(field).toHaveValue(''))).toContain('does not tell accessibility what it shows');
      expect(await messageOf(expect(field).toBeEmpty())).toContain('does not tell accessibility what it shows');
      await expect(box).toBeEnabled();
    });

    test('of two buttons with one runtime id, each takes its own click', async ({ app }) => {
      for (const name of ['Keep', 'Delete']) await app.locator(`button:${name}`).click({ input: 'semantic' });

      await expect.poll(() => app.output().stdout.match(/^(Keep|Delete)/gm)).toEqual(['Keep', 'Delete']);
    });
  });
}
