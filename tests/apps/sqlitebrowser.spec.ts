import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import type { App } from 'paneproof';
import { expect, test } from 'paneproof/playwright';

// DB Browser for SQLite, a Qt 5 program with docks and item views. The `sqlite3` command checks what it wrote.
const OPTIONS = ['--option', 'checkversion/enabled=false'];

function sql(file: string, statement: string): string {
  return execFileSync('sqlite3', [file, statement], { encoding: 'utf8' }).trim();
}

const SHOP = `
  CREATE TABLE fruit (name TEXT, price REAL);
  INSERT INTO fruit VALUES ('Pear', 3), ('Apple', 12), ('Fig', 7);
  CREATE TABLE sales AS
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000) SELECT 'Sale ' || i AS note FROM n;
`;

test.use({ appOptions: { command: 'sqlitebrowser', args: OPTIONS } });

async function openShop(app: App): Promise<string> {
  const file = test.info().outputPath('shop.db');
  sql(file, SHOP);
  await app.getByRole('button', { name: 'Open Database' }).click();
  await app.chooseFile(file);
  return file;
}

test('makes a database with a table', async ({ app }, testInfo) => {
  const file = testInfo.outputPath('new.db');
  await app.selectMenu(['File', 'New Database']);
  await app.chooseFile(file);

  const dialog = app.getByRole('dialog', { name: 'Edit table definition' });
  const fields = dialog.getByRole('treegrid');
  await dialog.getByRole('textbox', { name: 'Table' }).fill('boxes');
  await dialog.getByRole('button', { name: 'Add' }).click();
  await fields.cell(0, 'Name').fill('weight');
  // Qt 5 does not say that a cell can be checked, only that it is.
  await fields.cell(0, 'NN').click();
  await fields.cell(0, 'Default').fill('5');
  await dialog.getByRole('button', { name: 'OK' }).click();
  await app.getByRole('button', { name: 'Write Changes' }).click();

  await expect(app.getByRole('button', { name: 'Write Changes' })).toBeDisabled();
  expect(sql(file, `SELECT name, "notnull", dflt_value FROM pragma_table_info('boxes')`)).toBe('weight|1|5');
});

test('sorts and edits rows, and writes them only when told to', async ({ app }) => {
  const file = await openShop(app);
  await app.getByRole('tab', { name: 'Browse Data' }).click();
  const table = app.getByRole('table');

  // The app puts a filter field over the lower half of each header.
  await table.getByRole('columnheader', { name: 'price' }).click({ position: { x: 20, y: 10 } });
  await expect(table.cell(1, 'name')).toHaveText('Fig');
  await table.cell(1, 'name').fill('Feigé');
  await table.getByRole('cell', { name: 'Pear' }).click();
  const editor = app.getByRole('group', { name: 'Edit Database Cell' });
  await editor.getByRole('textbox').fill('Nashi pear');
  await editor.getByRole('button', { name: 'Apply' }).click();
  await expect(table.cell(0, 'name')).toHaveText('Nashi pear');
  expect(sql(file, 'SELECT name FROM fruit')).toBe('Pear\nApple\nFig');

  await app.window().close();
  await app.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
  expect(sql(file, 'SELECT name FROM fruit')).toBe('Nashi pear\nApple\nFeigé');
});

test('shows a long table, and a dock that is behind a tab', async ({ app }) => {
  await openShop(app);
  await app.getByRole('tab', { name: 'Browse Data' }).click();
  await app.getByLabel('Table').selectOption('sales');
  const table = app.getByRole('table');
  await expect.poll(() => table.rowCount()).toBe(20_000);
  await expect(table.cell(14_999, 'note')).toHaveText('Sale 15000');
  await table.cell(299, 'note').click();
  await expect(app.getByRole('group', { name: 'Edit Database Cell' }).getByRole('textbox')).toHaveValue('Sale 300');

  const log = app.getByRole('group', { name: 'SQL Log' });
  await expect(log).toBeHidden();
  await app.getByRole('tab', { name: 'SQL Log' }).click();
  await expect(log.getByRole('textbox')).toHaveValue(/FROM "main"\."sales"/);
});

test('runs a query, and exports a table from its context menu', async ({ app }, testInfo) => {
  await openShop(app);
  await app.getByRole('tab', { name: 'Execute SQL' }).click();
  await app.locator('textbox[editable]').fill('SELECT sum(price) AS total FROM fruit;');
  await app.getByRole('button', { name: 'Execute SQL' }).click();
  await expect(app.getByRole('table').cell(0, 'total')).toHaveText('22.0');

  const file = testInfo.outputPath('fruit.csv');
  await app.getByRole('tab', { name: 'Database Structure' }).click();
  await app.getByRole('cell', { name: 'fruit', exact: true }).click({ button: 'right' });
  await app.selectMenu(['Export as CSV file']);
  const dialog = app.getByRole('dialog', { name: 'Export data as CSV' });
  await dialog.getByLabel('Field separator').selectOption(';');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await app.chooseFile(file);
  await expect(app.getByText('Export completed.')).toBeVisible();
  expect(await readFile(file, 'utf8')).toBe('name;price\nPear;3.0\nApple;12.0\nFig;7.0\n');
});
