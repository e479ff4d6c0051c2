import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'paneproof/playwright';

const QUIET_START = `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
  <item oor:path="/org.openoffice.Office.Common/Misc">
    <prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
  </item>
  <item oor:path="/org.openoffice.Setup/Product">
    <prop oor:name="ooSetupLastVersion"><value>99.0</value></prop>
  </item>
</oor:items>`;

test.use({
  desktopOptions: { size: { width: 1280, height: 720 } },
  appOptions: {
    command: 'soffice',
    args: ['--calc'],
    homeFiles: {
      '.config/libreoffice/4/user/registrymodifications.xcu': QUIET_START,
      'fruit.csv': 'Pear,3\nApple,12\nFig,7\n',
    },
  },
});

/** An OpenDocument file is a zip archive, with the cells in one XML file. */
async function contentOf(file: string): Promise<string> {
  return strFromU8(unzipSync(await readFile(file))['content.xml'] ?? new Uint8Array());
}

test('sums a column and saves it', async ({ app }, testInfo) => {
  const sheet = app.getByRole('table');
  await sheet.cell(0, 0).fill('12');
  await sheet.cell(1, 0).fill('30.5');
  await sheet.cell(2, 0).fill('=SUM(A1:A2)');
  await expect(sheet.cell(2, 0)).toHaveText('42.5');
  await expect(sheet.cell(3, 0)).toHaveText('');

  await sheet.cell(0, 0).fill('100');
  await expect(sheet.cell(2, 0)).toHaveText('130.5');

  const file = testInfo.outputPath('sum.ods');
  await app.selectMenu(['File', 'Save As']);
  await app.chooseFile(file);
  await expect(app.window()).toHaveTitle(/^sum\.ods/);
  expect(await contentOf(file)).toMatch(/table:formula="of:=SUM\(\[\.A1:\.A2\]\)"[^>]* office:value="130\.5"/);
});

test('reads, fills and clicks a cell half a million rows down', async ({ app }) => {
  const sheet = app.getByRole('table');
  const far = sheet.cell(499_999, 5);
  expect(await sheet.rowCount()).toBe(1_048_576);
  await expect(far).toHaveText('');
  await expect(far).not.toBeInViewport();

  await far.fill('21');
  await sheet.cell(0, 0).fill('=F500000*2');
  await expect(sheet.cell(0, 0)).toHaveText('42');
  await expect(far).toHaveText('21');

  await far.click();
  await expect(app.getByRole('toolbar', { name: 'Formula Tool Bar' }).getByRole('textbox')).toHaveValue('F500000');
  await expect(app.getByRole('status')).toContainText('Sum: 21');
  await expect(sheet.getByRole('cell', { name: '21' })).toBeSelected();
  expect(await sheet.getByTestId('F500000').textContent()).toBe('21');
});

test('fills in exactly the text, and says what it cannot do', async ({ app }) => {
  const sheet = app.getByRole('table');
  await sheet.cell(0, 0).fill('Apple pie');
  // Calc offers to complete this from the cell above.
  await sheet.cell(1, 0).fill('Apple');
  await expect(sheet.cell(1, 0)).toHaveText('Apple');
  await sheet.cell(0, 0).clear();
  await expect(sheet.cell(0, 0)).toBeEmpty();

  await sheet.cell(1, 0).press('Delete');
  await expect(sheet.cell(1, 0)).toBeEmpty();
  await sheet.cell(1, 0).press('Control+z');
  await expect(sheet.cell(1, 0)).toHaveText('Apple');

  await expect(sheet.getByRole('cell', { name: 'Pear' }).count()).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });

  await app.selectMenu(['Tools', 'Protect Sheet']);
  await app.getByRole('dialog', { name: 'Protect Sheet' }).getByRole('button', { name: 'OK' }).click();
  await expect(sheet.cell(1, 0)).not.toBeEditable();
  await expect(sheet.cell(1, 0).fill('Pear', { timeout: 3000 })).rejects.toThrow(/is read-only/);
  await expect(sheet.cell(1, 0)).toHaveText('Apple');
});

test('without the formula bar, the text of the cell with the cursor is refused', async ({ app }) => {
  const sheet = app.getByRole('table', { name: 'Sheet1' });
  await app.selectMenu(['View', 'Formula Bar']);
  await sheet.cell(0, 0).fill('Pear');
  await expect(sheet.cell(0, 0)).toHaveText('Pear');

  await sheet.cell(0, 0).press('Delete');

  const options = { timeout: 3000 };
  await expect(expect(sheet.cell(0, 0)).toContainText('Pear', options)).rejects.toThrow(/only the formula bar tells/);
  await expect(sheet.cell(0, 0).textContent(options)).rejects.toMatchObject({ code: 'NOT_SUPPORTED' });
  await sheet.cell(1, 1).click();
  await expect(sheet.cell(0, 0)).toBeEmpty();
});

test('imports a list, sorts it from the tool bar and adds a sheet', async ({ app, desktop }) => {
  await app.selectMenu(['File', 'Open']);
  await app.chooseFile(path.join(desktop.home, 'fruit.csv'));
  await app.getByRole('dialog', { name: 'Text Import' }).getByRole('button', { name: 'OK' }).click();
  const sheet = app.getByRole('table', { name: 'fruit' });

  await sheet.cell(2, 1).click();
  await expect(sheet.cell(2, 1)).toHaveText('7');
  await app.selectMenu(['Edit', 'Cut']);
  await expect(sheet.cell(2, 1)).toBeEmpty();
  await sheet.cell(2, 1).fill('7');
  await sheet.cell(0, 1).click();
  await app.getByRole('button', { name: 'Sort Descending' }).click();
  await expect(sheet.cell(0, 0)).toHaveText('Apple');
  await expect(sheet.cell(2, 0)).toHaveText('Pear');

  const bold = app.getByRole('button', { name: 'Bold' });
  await bold.check();
  await sheet.cell(5, 0).click();
  await expect(bold).not.toBeChecked();
  await sheet.cell(0, 1).click();
  await expect(bold).toBeChecked();

  await app.getByRole('tab', { name: 'fruit' }).click({ button: 'right' });
  await app.selectMenu(['Insert Sheet']);
  const dialog = app.getByRole('dialog', { name: 'Insert Sheet' });
  await dialog.getByLabel('After current sheet').check();
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Totals');
  await dialog.getByRole('button', { name: 'OK' }).click();
  await expect(app.getByRole('tab')).toHaveText(['fruit', 'Totals']);

  await app.getByRole('tab', { name: 'fruit' }).click();
  await expect(sheet.cell(1, 0)).toHaveText('Fig');
});

test('ends the program behind the launcher, although it asks to save', async ({ app, desktop }) => {
  await app.getByRole('table').cell(0, 0).fill('Unsaved');
  const [program] = await desktop.apps();
  expect(program).toMatchObject({ name: 'soffice.bin' });
  expect(program?.pid).not.toBe(app.pid);

  await app.close();

  expect(await desktop.windows()).toEqual([]);
  await expect.poll(() => existsSync(`/proc/${program?.pid}/exe`)).toBe(false);
});
