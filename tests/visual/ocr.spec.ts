import { readdir } from 'node:fs/promises';
import { account, BRIEFLY, expect, expectAccount, failureOf, messageOf, test } from '../conformance/suite.ts';
import { gtk3, till } from '../fixtures.ts';
import { node, writeFiles } from '../programs.ts';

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

test.describe('at scale 2', () => {
  test.use({ desktopOptions: { scale: 2, size: { width: 1280, height: 720 } } });

  test('large capitals stay with their words', async ({ desktop }) => {
    const app = await desktop.launch(till('--heading', 'Gross Amount Due, Quite Big'));

    await expect(app.getByOcrText('Amount')).toHaveText('Gross Amount Due, Quite Big');
    await app.getByOcrText('Clear', { exact: true }).click();

    await expectAccount(app).toEqual(['click Clear']);
  });
});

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

test('damaged language data is named, and OCR neither holds the process open nor leaves files', async () => {
  const cwd = await writeFiles(test.info().outputPath(), {
    'node_modules/@tesseract.js-data/xyz/4.0.0_best_int/xyz.traineddata.gz': 'not a model',
    'read.mjs': `import { openDesktop } from 'paneproof';
      const desktop = await openDesktop();
      const app = await desktop.launch(${JSON.stringify(till())});
      await app.getByOcrText('shop', { language: 'xyz' }).count().catch((error) => console.log(error.message));
      console.log(await app.getByOcrText('shop').textContent());
      await desktop.close();`,
  });

  expect(await node(['read.mjs'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/the OCR data in .*xyz.* cannot be loaded.*\nCorner shop\n$/),
  });
  expect((await readdir(cwd)).sort()).toEqual(['node_modules', 'read.mjs']);
});
