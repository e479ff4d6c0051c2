import { account, BRIEFLY, expect, expectAccount, failureOf, messageOf, test } from '../conformance/suite.ts';
import { gtk3, till } from '../fixtures.ts';

for (const theme of ['light', 'dark']) {
  test(`a ${theme} canvas with no tree is driven by OCR alone`, async ({ desktop }) => {
    const app = await desktop.launch(till('--theme', theme));
    expect(await failureOf(app.tree({ timeout: 200 }))).toMatchObject({ code: 'ACCESSIBILITY_OFF' });

    await app.getByOcrText('Add coffee').click();
    await app.getByOcrText('add TEA').click();
    await app.getByOcrText('7', { exact: true }).click();
    await expect(app.getByOcrText(/^Total/)).toHaveText('Total: 12');
    await app.window().getByOcrText('Pay now').click();
    await expect(app.getByOcrText('Thank you')).toBeVisible();

    await expect(app.getByOcrText('Total')).toBeHidden();
    await expectAccount(app).toEqual(['click Add coffee', 'click Add tea', 'click 7', 'click Pay now']);
  });
}

test('an OCR locator combines with others and parses back', async ({ desktop }) => {
  const app = await desktop.launch(till());
  const either = app.getByOcrText('Refund').or(app.getByOcrText('Clear', { exact: true }));

  expect(String(either)).toBe('ocr=Refund >> or=(ocr="Clear")');
  await app.locator(String(either)).click();
  await expect(app.getByOcrText('Add')).toHaveText(['Add coffee', 'Add tea']);
  await expect(app.window().filter({ has: app.getByOcrText('Corner shop') })).toHaveCount(1);
  await expectAccount(app).toEqual(['click Clear']);
});

test('a miss, several matches and input that cannot work are explained, and click nothing', async ({ desktop }) => {
  const app = await desktop.launch(till());
  const clear = app.getByOcrText('Clear');
  await clear.waitFor();

  expect((await failureOf(app.getByOcrText('Add cocoa').click(BRIEFLY))).message).toMatch(
    /waiting for ocr=Add cocoa[\s\S]*Nearest of what OCR read:\n {2}"Add coffee"/,
  );
  expect(await messageOf(expect(app.getByOcrText('Pay later')).toBeVisible(BRIEFLY))).toContain('"Pay now"');
  expect(await failureOf(app.getByOcrText('Add').click())).toMatchObject({
    code: 'AMBIGUOUS_TARGET',
    message: expect.stringMatching(/1\) "Add coffee" at \d+, \d+\n {2}2\) "Add tea"/),
  });
  for (const call of [
    () => clear.click({ input: 'semantic' }),
    () => clear.fill('x'),
    () => clear.check(),
    () => clear.press('a'),
  ])
    expect(await failureOf(call())).toMatchObject({ code: 'NOT_SUPPORTED' });
  expect(await failureOf(app.getByOcrText('Clear', { language: 'xyz' }).click())).toMatchObject({
    code: 'MISSING_DEPENDENCY',
    message: expect.stringContaining('npm install --save-dev @tesseract.js-data/xyz'),
  });
  expect(() => app.getByOcrText('Clear', { language: '../eng' })).toThrow('language must be a language code');
  expect(account(app)).toEqual([]);
});

test('inside an element, only its own pixels are read', async ({ desktop }) => {
  const app = await desktop.launch(gtk3.launch());

  await app.locator('group:Shipping').getByOcrText('Remove').click();

  await expectAccount(app).toEqual(['click Shipping Remove']);
});
