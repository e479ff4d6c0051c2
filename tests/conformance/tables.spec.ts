import {
  CORE,
  despite,
  eachForm,
  expectLatest,
  expect as expectSoon,
  failureOf,
  REAL_AND_SEMANTIC,
  test,
  unlessUnknown,
} from './suite.ts';

eachForm((form) => {
  // Each lookup of a far row then scrolls through the table.
  const isScrolled = form.limits.includes('scrolled rows');
  const expect = isScrolled ? expectSoon.configure({ timeout: 60_000 }) : expectSoon;
  if (isScrolled) {
    test.describe.configure({ timeout: 240_000 });
    test.use({ desktopOptions: { timeout: 60_000 } });
  }

  test('a table has rows of cells, read by position or header', CORE, async ({ app }) => {
    const table = app.locator('table:People');

    if (!form.limits.includes('row counts')) expect(await table.rowCount()).toBe(200);
    else expect((await failureOf(table.rowCount())).message).toContain('does not say how many it has');
    await expect(table.locator('columnheader')).toHaveText(['Name', 'Age', 'City']);
    await expect(table.cell(1, 0)).toHaveText('Person 1');
    await expect(table.cell(153, 'age')).toHaveText('23');
    await expect(table.cell(200, 0)).toHaveCount(0);
    expect(await table.cell(2, 2).tree()).toMatchObject({ role: 'cell', row: 2, column: 2 });
    expect(await app.locator('list:Fruit').rowCount()).toBe(3);
  });

  test('a lookup that is scoped to a large table sees all of it', async ({ app }) => {
    const table = app.locator('table:People');

    const row = form.limits.includes('unlisted text')
      ? table.locator('row:/^Person 150 /')
      : table.locator('row').filter({ hasText: 'Person 150 ' });
    await expect(row.locator('cell')).toHaveText(['Person 150', '20', 'City 3']);
    await expect(table.locator('cell:City 6')).toHaveCount(28);
    await expect(table.locator('cell').last()).toHaveText('City 3');
    await unlessUnknown(form, 'scrolled rows', expect(table).toContainText('Person 150 20 City 3'));
  });

  for (const input of REAL_AND_SEMANTIC) {
    test(`a row that is scrolled away can be selected (${input})`, async ({ app }) => {
      const table = app.locator('table:People');
      await despite(form, 'semantic items', input, (options) => table.cell(120, 'Name').select(options));
      await expectLatest(app, 'People').toBe('change People 120');

      await despite(form, 'semantic items', input, (options) =>
        table.locator('row:Person 3 23 City 3').select(options),
      );
      await expectLatest(app, 'People').toBe('change People 3');
      await expect(table.locator('row[selected]')).toContainText(['Person 3']);
    });

    test(`scroll turns the wheel, and scrollIntoViewIfNeeded comes back (${input})`, async ({ app }) => {
      const first = app.locator('button:Item 1');
      await despite(form, 'semantic scrolling', input, (options) =>
        app.locator('button:Item 2').scroll({ dy: 8 }, options),
      );
      await expect(first).not.toBeInViewport();

      await first.scrollIntoViewIfNeeded({ input });
      await expect(first).toBeInViewport({ ratio: 0.5 });
    });
  }

  test('a double click opens a row', async ({ app }) => {
    await app.locator('table:People').cell(40, 1).dblclick();

    await expectLatest(app, 'People').toBe('activate People 40');
  });

  test('a cell is scrolled into view without real input, where the toolkit can', async ({ app }) => {
    const cell = app.locator('table:People').cell(170, 0);
    const scrolling = cell.scrollIntoViewIfNeeded({ input: 'semantic' });

    if (form.limits.includes('semantic table scrolling'))
      expect(await failureOf(scrolling)).toMatchObject({ code: 'NOT_SUPPORTED' });
    else await scrolling.then(() => expect(cell).toBeInViewport());
  });

  test.describe('with 100,000 rows', () => {
    test.use({ appOptions: form.launch('--rows', '100000') });

    test('a far cell is read and clicked, and a count is never passed off as whole', async ({ app }) => {
      test.setTimeout(90_000);
      const table = app.locator('table:People');
      expect(await table.tree()).toMatchObject({ truncated: true });
      if (isScrolled) {
        const soon = { timeout: 3000 };
        const claims = [
          () => expect(table.locator('row')).toHaveCount(5, soon),
          () => expect(table.cell(90_000, 0)).toBeHidden(soon),
        ];
        for (const claim of claims) await unlessUnknown(form, 'scrolled rows', claim());
        await table.cell(60, 0).click();
        await expectLatest(app, 'People').toBe('change People 60');
        return;
      }
      expect(await table.rowCount()).toBe(100_000);
      const far = table.cell(90_000, 0);
      if (!form.limits.includes('slow rows')) await expect(far).toHaveText('Person 90000');
      else expect(await failureOf(far.isVisible())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
      await expect(table.locator('cell').first()).toHaveText('Person 0');

      const row = form.limits.includes('slow rows') ? 1500 : 5000;
      await table.cell(row, 0).click({ timeout: 30_000 });
      await expectLatest(app, 'People').toBe(`change People ${row}`);
      await expect(app.locator(`cell:Person ${row}`)).toBeVisible();

      await expect(expect(table).not.toContainText('Person 70000')).rejects.toThrow('has 100000 rows');
      const error = await failureOf(table.locator('row').count());
      expect(error).toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining('has 100000 rows') });
    });
  });
});
