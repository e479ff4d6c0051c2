/** Lists that make only the rows in view. Large tables are in tables.spec.ts. */
import { eachForm, expect, expectLatest, failureOf, lacksText, test, unlessUnknown } from './suite.ts';

const EXACTLY = { exact: true };

eachForm((form) => {
  test.describe('with a virtual list of 400', () => {
    test.use({ appOptions: form.launch('--virtual', '400') });

    test('an item further down is reached by its text, and a count is the true one', async ({ app }) => {
      test.slow();
      const stock = app.getByLabel('Stock');
      await unlessUnknown(
        form,
        'scrolled rows',
        stock.rowCount().then((count) => expect(count).toBe(400)),
      );
      const articles = lacksText(form) ? stock.getByRole('listitem') : stock.getByText('Article');
      await expect(articles).toHaveCount(400, { timeout: 60_000 });

      await stock.getByText('Article 350', EXACTLY).click({ timeout: 60_000 });

      await expectLatest(app, 'Stock').toBe('change Stock "Article 350"');
    });
  });

  test.describe('with a virtual list of 100,000', () => {
    test.use({ appOptions: form.launch('--virtual', '100000') });

    test('a far item is reached by its position, and the rows that were read never pass for all', async ({ app }) => {
      test.slow();
      const stock = app.getByLabel('Stock');
      const patiently = { timeout: 60_000 };
      expect(await stock.tree()).toMatchObject({ truncated: true });
      if (form.limits.includes('scrolled rows')) {
        for (const call of [() => stock.rowCount(), () => stock.getByRole('listitem').count()])
          expect(await failureOf(call())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
        await stock.cell(60, 0).click(patiently);
        await expectLatest(app, 'Stock').toBe('change Stock "Article 60"');
        return;
      }
      expect(await stock.rowCount()).toBe(100_000);

      expect(await failureOf(stock.getByText('Article').count())).toMatchObject({ code: 'LIMIT_EXCEEDED' });

      await expect(stock.cell(90_000, 0)).toHaveText('Article 90000');
      await stock.cell(3000, 0).click(patiently);
      await expectLatest(app, 'Stock').toBe('change Stock "Article 3000"');
      await app.locator('button:Submit').click();
      await expectLatest(app, 'Submit').toBe('click Submit');

      // Going through the first 2,000 items may take a toolkit longer than this.
      const absence = expect(stock.getByText('Article 70000', EXACTLY)).toBeHidden({ timeout: 10_000 });
      await expect(absence).rejects.toThrow(/has 100000 rows|timed out after 10 s/);
    });
  });
});
