/** A model compared each kind of finding that is expected here with a screenshot. */
import { type App, type AuditResult, audit } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { expectEachFoundAlone } from '../audit/findings.ts';

/** The rules that found something, with a question mark for what is to review. */
function kindsIn({ violations, review }: AuditResult): string[] {
  return [...new Set([...violations.map(({ rule }) => rule), ...review.map(({ rule }) => `${rule}?`)])].sort();
}

async function expectAudit(app: App, kinds: string): Promise<void> {
  await expectEachFoundAlone(app, await audit(app));
  expect(kindsIn(await audit(app, { keyboard: true, timeout: 120_000 }))).toEqual(kinds.split(' ').sort());
}

test.setTimeout(300_000);
test.use({ desktopOptions: { timeout: 30_000 } });

test('mousepad', async ({ desktop }) => {
  const app = await desktop.launch({ command: 'mousepad' });
  await app.locator('textbox').fill('Keep this');

  await expectAudit(app, 'field-label access-key-duplicate');

  await expect(app.locator('textbox')).toHaveValue('Keep this');
  await app.selectMenu(['File', 'Open']);
  await expect(app.locator('dialog')).toBeAccessible();
});

test('featherpad', { tag: '@core' }, async ({ desktop }) => {
  const app = await desktop.launch({ command: 'featherpad' });
  // As root, it shows a warning that goes by itself.
  await expect(app.getByText('Root Instance')).toBeHidden({ timeout: 30_000 });
  await app.selectMenu(['Search', 'Replace']);
  await expect(app.locator('group:Replacement')).toBeVisible();

  await expectAudit(app, 'name-missing field-label control-focusable? keyboard-trap?');

  await expect(app.window()).toHaveTitle('Untitled');
  await expect(app.locator('textbox').first()).toBeEmpty();
  await app.selectMenu(['File', 'Open']);
  await expect(app.locator('dialog')).toBeAccessible();
});

const IN_BOTH = 'name-missing field-label name-duplicate name-repeats-role field-label? text-contrast?';

test('gtk3-widget-factory', async ({ desktop }) => {
  const app = await desktop.launch({ command: 'gtk3-widget-factory' });
  await expect(app.locator('cell:Cimi')).toBeVisible();

  await expectAudit(app, `${IN_BOTH} name-from-code`);
});

test("a list that chooses the page beside it is no trap, and GTK's colour editor is not the app's", async ({
  desktop,
}) => {
  const app = await desktop.launch({ command: 'gtk3-widget-factory' });
  await app.locator('radio:Page 3').click();
  await expect(app.locator('textbox:Color Name')).toBeVisible();

  const kinds = kindsIn(await audit(app, { keyboard: true, timeout: 120_000 }));

  // Tab goes to the right one of two notebooks first.
  expect(kinds.filter((kind) => !kind.endsWith('?'))).toEqual(['field-label', 'focus-order', 'name-missing']);
});

test('gtk4-widget-factory', async ({ desktop }) => {
  const app = await desktop.launch({ command: 'gtk4-widget-factory' });
  await expect(app.locator('columnheader:Nick')).toBeVisible();

  await expectAudit(app, `${IN_BOTH} image-name? focus-visible?`);
});
