/** The stored version 1 trace, whole and as it may arrive. */
import { appendFile, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { paneproof } from '../programs.ts';
import { copyOfSample, expect, expectAccessible, MARKUP, SAMPLE, test, viewerOn } from './pages.ts';

const text = await readFile(path.join(SAMPLE, 'trace.jsonl'), 'utf8');
const events = text
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test('the sample opens as one file, which asks for nothing else', async ({ page }) => {
  const file = test.info().outputPath('new folder', 'trace é.html');
  expect(await paneproof(['show-trace', SAMPLE, '--out', file])).toMatchObject({
    status: 0,
    stdout: `Wrote ${file}\n`,
  });
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  const viewer = viewerOn(page);

  await expect(viewer.currentStep).toContainText('Expect toHaveScreenshot');
  await expect(page.getByRole('img', { name: 'Diff: name' })).toHaveJSProperty('naturalWidth', 168);
  await page.getByRole('listbox', { name: 'Filmstrip' }).press('End');
  await expect(viewer.picture).toHaveText('Nearest: button:Submit');

  // The dialog lies over a table, and a click there means the dialog.
  await viewer.step('Click button:OK').click();
  await expect(viewer.picture).toHaveAccessibleName('Before: Click button:OK');
  const ok = await viewer.picture.locator('.mark-target').boundingBox();
  await page.mouse.click(ok.x - ok.width / 2, ok.y + ok.height / 2);
  await expect(viewer.selector).toHaveValue('button:Cancel');
  await viewer.tab('Changes').click();
  await expect(viewer.panel.getByRole('row')).toContainText([
    'dialog:Confirm order removed',
    'nameReadyConfirmed: </script><img',
  ]);

  await page.getByRole('searchbox').fill('failed');
  await expect(viewer.steps.getByRole('option')).toHaveCount(2);
  await page.getByRole('button', { name: 'Switch between light and dark' }).click();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  expect(requests.filter((url) => !url.startsWith('blob:'))).toEqual([pathToFileURL(file).href]);
});

test('several traces are listed, and each opens as far as it can', async ({ page, serve }) => {
  const copy = async (title: string, edit = (same: string) => same) => {
    const folder = await copyOfSample('results', title, 'desktop-trace');
    await writeFile(path.join(folder, 'trace.jsonl'), edit(text.replace('places an order', title)));
    return folder;
  };
  await copy('killed', (all) => `\uFEFF${all.slice(0, all.indexOf('"step":7,"status"')).replaceAll('\n', '\r\n')}`);
  await copy('newer', (all) => all.replace('"version":1', '"version":2'));
  const damaged = await copy('damaged', (all) => all.replace(/^.*"type":"output".*$/m, '{"type":"out'));
  const { image, tree } = events.findLast(({ type }) => type === 'moment');
  const [early] = events.filter(({ type }) => type === 'moment');
  await rm(path.join(damaged, 'resources', image[1].resource));
  await writeFile(path.join(damaged, 'resources', tree), gzipSync('{"children":[null]}'));
  await writeFile(path.join(damaged, 'resources', early.image[0].resource), 'no picture');
  const restored = await copy('restored', (all) => `${all.split('\n')[0]}\n`);
  const changes = [
    { kind: 'changed', target: 'textbox:Name', property: 'value', before: 'Ada King', after: `Ada ${MARKUP}` },
    { kind: 'added', target: '/home/settings.ini' },
  ];
  const more = [
    { type: 'step', time: 1, step: 1, kind: 'action', api: 'app.restoreState', title: 'Restore the state' },
    { type: 'from-a-later-release', time: 2 },
    { type: 'result', time: 3, step: 1, status: 'passed', log: [], changes },
    { type: 'end', time: 4 },
  ];
  await appendFile(path.join(restored, 'trace.jsonl'), more.map((event) => JSON.stringify(event)).join('\n'));

  await page.goto(await serve('show-trace', test.info().outputPath('results')));
  const viewer = viewerOn(page);
  const back = page.getByRole('link', { name: 'All traces' });
  await expect(page.getByRole('listitem')).toContainText(['damaged', 'killed', 'is a trace of version 2', 'restored']);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'killed' }).click();
  await expect(viewer.currentStep).toHaveAccessibleName('Unfinished Click button:OK');
  await expect(viewer.panel).toContainText('the run was killed');
  await expect(viewer.currentElement).toHaveText('button OK');
  await back.click();

  await page.getByRole('link', { name: 'damaged' }).click();
  await viewer.step('Sbmit').click();
  await expect(page.getByText(`This picture's file is missing from the trace: ${image[1].resource}`)).toBeVisible();
  await expect(page.getByText(`This picture's file is damaged: ${early.image[0].resource}`)).toBeVisible();
  await expect(page.getByText(`This tree's file is damaged: ${tree}`)).toBeVisible();
  await expect(viewer.panel).toContainText('Nearest in window');
  await viewer.tab('Warnings').click();
  await expect(viewer.panel).toHaveText(/^Line \d+ of the trace is damaged/);
  await expectAccessible(page);
  await back.click();

  await page.getByRole('link', { name: 'restored' }).click();
  await expect(viewer.panel.getByRole('deletion')).toHaveText('King');
  await expect(viewer.panel.getByRole('insertion')).toHaveText(MARKUP);
  await expect(viewer.panel.getByRole('row').last()).toHaveText('/home/settings.ini added');
});
