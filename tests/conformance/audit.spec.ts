import { readFile } from 'node:fs/promises';
import { forms } from '../fixtures.ts';
import { CORE, eachForm, expect, messageOf, PACE, test } from './suite.ts';

eachForm((form) => {
  // What differs by toolkit is in tests/audit/, so `npm test` runs this on one, under both runners.
  const tag = form === forms[0] ? CORE : {};

  test('toBeAccessible waits for a fault to go, and explains one that stays', tag, async ({ app }, testInfo) => {
    const covered = app.locator('button:Covered');
    const baseline = testInfo.outputPath('known.json');
    await expect(app.locator('button:Submit')).toBeAccessible({ timeout: 5000 * PACE });
    await expect(covered).not.toBeAccessible();
    await expect(await covered.tree()).toBeAccessible();

    const message = await messageOf(expect(covered).toBeAccessible({ timeout: 2000 * PACE }));

    expect(message).toMatch(
      /Received: 1 violation.*overlap \(serious, WCAG 2\.4\.11\)\n {2}button:Covered\n.*"Cover".*Fix: /s,
    );
    const report = testInfo.attachments.find(({ name }) => name === 'accessibility');
    expect(await readFile(report?.path ?? '', 'utf8')).toContain('<code>button:Covered</code>');

    await expect(covered).toBeAccessible({ baseline, updateBaseline: true });
    await expect(covered).toBeAccessible({ baseline });
    await Promise.all([expect(covered).toBeAccessible(), app.locator('button:Uncover').click()]);
  });
});
