import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { openDesktop } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { readCounters } from '../../../fixtures/uia-mock/mock.js';
import { playRound } from '../../cases/round.mjs';
import { account, expectAccount, form } from '../form.ts';
import { costOf, FOLDER } from './counters.ts';

// A trace reads the whole tree at each step.
test.use({ desktopTrace: 'off' });

const WARM_UP = 20;

test('a lookup among 2,000 elements makes at most 30 calls that would cross processes', async ({ desktop }) => {
  const app = await desktop.launch(form('--extra', '2000', '--rows', '20'));
  const buttons = app.locator('button');
  expect(await buttons.count()).toBeGreaterThan(2000);
  const { calls, elementsVisited } = await costOf(() => expect(app.locator('button:Submit')).toBeVisible());
  console.log(`${calls} calls, ${elementsVisited} elements visited`);
  expect(elementsVisited).toBeGreaterThan(2000);
  expect(calls).toBeLessThanOrEqual(30);
});

test('a lookup beside a grid of 11,000 rows visits under 100 of them', async ({ desktop }) => {
  const app = await desktop.launch(form('--rows', '11000'));
  const table = app.locator('table:People');
  expect(await table.rowCount()).toBe(11_000);
  for (const row of [0, 9000]) {
    await table.cell(row, 'Name').scrollIntoViewIfNeeded();
    const { calls, rowsVisited } = await costOf(() => expect(app.locator(`cell:Person ${row}`)).toBeVisible());
    console.log(`at row ${row}: ${rowsVisited} rows visited, ${calls} calls`);
    expect(rowsVisited).toBeGreaterThan(0);
    expect(rowsVisited).toBeLessThan(100);
  }
});

test('semantic actions use patterns, and none takes the focus', async ({ desktop }) => {
  const app = await desktop.launch(form('--rows', '20'));
  const input = 'semantic';
  const { focusTaken, notImplemented } = await costOf(async () => {
    await app.locator('textbox:Code').fill('ADA', { input });
    await app.locator('checkbox:Remember me').check({ input });
    await app.locator('slider:Volume').fill('70', { input });
    await app.locator('listitem:Cherry').select({ input });
    await app.locator('treeitem:Documents').expand({ input });
  });
  await expectAccount(
    app,
    'change Code "ADA"',
    'change Remember me true',
    'change Volume 70',
    'change Fruit "Cherry"',
    'expand Folders "Documents"',
  );
  expect({ focusTaken, notImplemented }).toEqual({ focusTaken: 0, notImplemented: 0 });
  await expect(app.locator('textbox:Name')).toBeFocused();
});

test('nothing is alive at the end', async () => {
  const folder = test.info().outputPath('counters');
  mkdirSync(folder);
  process.env.UIA_MOCK_FOLDER = folder;
  try {
    await using desktop = await openDesktop({ allowFocus: true });
    const app = await desktop.launch(form('--virtual', '500'));
    await app.tree({ hidden: true });
    await app.locator('textbox:Name').fill('Ada');
    await app.locator('table:People').cell(150, 1).click();
    await app.locator('list:Stock >> listitem').nth(60).select();
    await expect(app.locator('button:None').click({ timeout: 1000 })).rejects.toThrow('no match');
    expect((await readCounters(folder)).liveObjects).toBeGreaterThan(0);
  } finally {
    process.env.UIA_MOCK_FOLDER = FOLDER;
  }
  // What a killed process held is not counted, so each must have exited by itself.
  const clients = readdirSync(folder).map((file) => JSON.parse(readFileSync(path.join(folder, file), 'utf8')));
  expect(clients.filter(({ calls }) => calls > 0).map(({ exited }) => exited)).toEqual([1, 1]);
  expect(await readCounters(folder)).toMatchObject({
    liveObjects: 0,
    liveElements: 0,
    liveStrings: 0,
    liveArrays: 0,
    usesAfterRelease: 0,
  });
});

test('2,000 rounds leave no more objects, strings or arrays alive than 20', { tag: '@long' }, async () => {
  test.setTimeout(0);
  await using desktop = await openDesktop({ allowFocus: true });
  const app = await desktop.launch(form('--rows', '20'));
  const held = async () => {
    const { liveObjects, liveStrings, liveArrays } = await readCounters(FOLDER);
    return liveObjects + liveStrings + liveArrays;
  };
  for (let round = 1; round <= WARM_UP; round++) await playRound(app, round);
  const [before, resources] = [await held(), process.getActiveResourcesInfo().length];

  for (let round = WARM_UP + 1; round <= 2000; round++) await playRound(app, round);

  // The host lets go of a call's elements just after the call has ended.
  await expect.poll(held).toBeLessThanOrEqual(before);
  await expect.poll(() => process.getActiveResourcesInfo().length).toBeLessThanOrEqual(resources + 2);
  expect(account(app, 'Submit')).toHaveLength(2000);
});
