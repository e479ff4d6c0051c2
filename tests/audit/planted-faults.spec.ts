import { audit } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { till } from '../fixtures.ts';
import { python } from '../forms/form.ts';
import { expectEachFoundAlone } from './findings.ts';

const TOOLKITS = [
  { name: 'GTK 3', launch: python('gtk3/faults.py'), buttonClass: 'GtkButton', sameLetter: 'Send' },
  { name: 'Qt 6', launch: python('qt6/faults.py'), buttonClass: 'QPushButton', sameLetter: 'Preview' },
];

for (const { name, launch, buttonClass, sameLetter } of TOOLKITS) {
  test(`${name}: exactly the planted faults are reported, and the app is left as it was`, async ({ desktop }) => {
    const app = await desktop.launch(launch());
    await expect(app.locator('textbox').first()).toBeFocused();
    const before = await app.captureState();

    const result = await audit(app, { keyboard: true });

    expect(result.violations.map(({ rule, role, name }) => `${rule} ${role}:${name.slice(0, 18)}`).sort()).toEqual(
      [
        'field-label textbox:',
        'name-missing button:',
        'name-blank button:\u200b',
        `name-from-code button:${buttonClass}`,
        'name-repeats-role button:Find button',
        'name-icon-font button:\uf015',
        'name-too-long button:About this and tha',
        'name-duplicate button:Remove',
        'name-duplicate button:Remove',
        'role-unknown generic:Swatch',
        'target-size button:Less',
        'target-size button:More',
        'overlap button:Under',
        'clipped button:Edge',
        'text-contrast text:Prices include tax',
        'control-focusable button:Mouse only',
        'focus-visible button:Ringless',
        'focus-order button:Second',
        'keyboard-unreachable button:Skipped',
        'keyboard-trap button:Sticky',
        'keyboard-trap button:Pong',
        'shortcut-duplicate menuitem:Send',
        `access-key-duplicate menuitem:${sameLetter}`,
      ].sort(),
    );
    expect(result).toMatchObject({ review: [], warnings: [] });
    expect(await app.diffState(before)).toHaveLength(0);
    // The fixture prints each change of its text.
    expect(app.output().stdout).toBe('');
    await expectEachFoundAlone(app, result);
  });

  test(`${name}: the fixed twin reports nothing`, async ({ desktop }) => {
    const app = await desktop.launch(launch('--fixed'));
    await expect(app.locator('textbox:City')).toBeFocused();

    const result = await audit(app, { keyboard: true });

    expect(result).toMatchObject({ violations: [], review: [], warnings: [] });
    expect(result.rules).toEqual(expect.arrayContaining(['keyboard-trap', 'text-contrast']));
  });
}

test('an app without a tree gives ACCESSIBILITY_OFF, also under .not', async ({ desktop }) => {
  const app = await desktop.launch(till());
  const briefly = { timeout: 500 };

  const failures = await Promise.allSettled([
    audit(app, briefly),
    audit(app.window(), briefly),
    expect(app).toBeAccessible(briefly),
    expect(app).not.toBeAccessible(briefly),
  ]);

  for (const failure of failures) {
    const error = failure.status === 'rejected' ? failure.reason : undefined;
    expect(error?.code ?? error?.cause?.code).toBe('ACCESSIBILITY_OFF');
  }
});

test.describe('where the focus may not be taken', () => {
  test.use({ desktopOptions: { allowFocus: false }, appOptions: TOOLKITS[0].launch() });

  test('the tree and the pixels are audited, and the walk is refused', async ({ app }) => {
    expect((await audit(app)).violations.map(({ rule }) => rule)).toContain('text-contrast');
    await expect(audit(app, { keyboard: true })).rejects.toMatchObject({ code: 'FOCUS_NOT_ALLOWED', retry: 'safe' });
  });
});
