import { existsSync, readFileSync } from 'node:fs';
import type { App } from 'paneproof';
import { expect, test } from 'paneproof/playwright';

// ZeGrapher crashes in its first paint on about a third of its launches, unless malloc returns zeroed memory.
const env = { MALLOC_PERTURB_: '255', GLIBC_TUNABLES: 'glibc.malloc.tcache_count=0' };

test.use({ appOptions: { command: 'ZeGrapher', env } });

async function plot(app: App, formula: string) {
  await app.selectMenu(['Windows', 'Functions']);
  await app.window('Plot').getByLabel('f(x) =').fill(formula);
  await app.window('Plot').getByRole('button', { name: 'Plot' }).click();
}

async function openValues(app: App) {
  await app.selectMenu(['Windows', 'Values table']);
  const values = app.window('Values table');
  await values.getByLabel('Type').selectOption('Function');
  await values.getByLabel('Name').selectOption('f');
  return values;
}

test('tabulates a function', async ({ app }) => {
  await plot(app, 'x^2');
  const values = await openValues(app);
  await values.getByRole('radio', { name: 'Auto-fill' }).check();
  await values.getByLabel('Start').fill('1');
  await values.getByLabel('Step').fill('2');
  await values.getByRole('button', { name: 'Apply' }).click();
  await expect(values.getByRole('table').cell(3, 0)).toHaveText('5');
  await expect(values.getByRole('table').cell(3, 1)).toHaveText('25');
});

test('evaluates a function at an entered value', async ({ app }) => {
  await plot(app, 'x^2');
  const values = await openValues(app);
  await values.getByRole('radio', { name: 'Manul entry' }).check();
  await values.getByRole('button', { name: 'Apply' }).click();
  await values.getByRole('table').cell(1, 0).fill('12');
  await expect(values.getByRole('table').cell(1, 1)).toHaveText('144');
});

test('refuses an inverted range', async ({ app }) => {
  await app.selectMenu(['Windows', 'Range edit']);
  const range = app.window('Representation range');
  await range.getByLabel('Xmin').fill('20');
  await range.getByRole('button', { name: 'Apply' }).click();
  await expect(app.window('Error')).toContainText('Xmin must be smaller than Xmax');
  await app.window('Error').getByRole('button', { name: 'OK' }).click();
  await expect(app.window('Error')).toBeHidden();
});

test('resets the view', async ({ app }) => {
  await app.selectMenu(['Windows', 'Range edit']);
  const range = app.window('Representation range');
  await range.getByLabel('Xmin').fill('-3');
  await range.getByRole('button', { name: 'Apply' }).click();
  await app.getByTitle('Reset to default view').click();
  await expect(range.getByLabel('Xmin')).toHaveValue('-10');
});

test('exports a picture of a chosen size', async ({ app, desktop }) => {
  const path = `${desktop.home}/graph.png`;
  await plot(app, 'sin(x)');
  await app.selectMenu(['File', 'Image export']);
  const save = app.window('Save');
  await save.getByRole('radio', { name: 'Custom size' }).check();
  await save.getByLabel('Width').fill('800');
  await save.getByLabel('Height').fill('500');
  await save.locator('checkbox:Legend').check();
  await save.getByRole('button', { name: 'Save' }).click();
  await app.chooseFile(path);
  await expect.poll(() => existsSync(path) && readFileSync(path).includes('IEND')).toBe(true);
  const png = readFileSync(path);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([800, 500]);
});

test('does not take the fields of the legend, which Qt calls plain widgets, for absent', async ({ app }) => {
  await app.selectMenu(['File', 'Image export']);
  const fields = app.locator('checkbox:Legend').getByRole('textbox');

  await expect(expect(fields).toHaveCount(0)).rejects.toThrow('does not tell what the widgets in it are');
});
