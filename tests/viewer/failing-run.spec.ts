/** One real run that fails, read from nothing but the files that it leaves. */
import { readdir, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { gtk3 } from '../fixtures.ts';
import { paneproof } from '../programs.ts';
import { config, project } from '../runner/project.ts';
import { expect, expectAccessible, MARKUP, test, viewerOn } from './pages.ts';

test.describe.configure({ mode: 'default' });

const PASSWORD = 'Tr0ub4dor-3';
const SOURCE = `import { writeFileSync } from 'node:fs';
test.use({ appOptions: ${JSON.stringify(gtk3.launch())} });
test('places an order', { tag: '@shop' }, async ({ app }, info) => {
  const name = app.locator('textbox:Name');
  writeFileSync('name.png', await name.screenshot());
  await name.fill(${JSON.stringify(MARKUP)});
  await app.locator('textbox:Password').fill('${PASSWORD}');
  await app.locator('checkbox:Remember me').click();
  await expect(app.locator('checkbox:Remember me')).toBeChecked();
  await info.attach('page.html', { body: '<script>alert(1)</script>', contentType: 'text/html' });
  writeFileSync('app.log', 'login with ${PASSWORD}');
  await info.attach('log', { path: 'app.log', contentType: 'text/plain' });
  await test.step('send it', async () => {
    await app.locator('button:Sbmit').click({ timeout: 500 }).catch((error) => expect.soft(error.message).toBe(''));
    await expect(name).toHaveScreenshot('name.png', { timeout: 1500 });
  });
});
test.describe('stock', () => {
  test.describe.configure({ retries: 1 });
  test('wobbles', async ({}, { retry }) => { console.log('try ' + retry); expect(retry).toBe(1); });
  test(${JSON.stringify(MARKUP)}, () => {});
  test.skip('later', () => {});
});`;

let results: string;
let report: string;

test.beforeAll(async () => {
  const settings = "{ snapshotPathTemplate: '{arg}{ext}', reporter: [['html', { title: 'Nightly' }]] }";
  const { cwd } = await project({ ...config(settings), 'a.spec.ts': SOURCE });
  const { status, stdout } = await paneproof(['test', '--workers=1'], { cwd });
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringMatching(/npx paneproof show-report\n$/) });

  // As on another machine: each artifact lies by itself, and the project is gone.
  [results, report] = [test.info().outputPath('résults #1'), test.info().outputPath('réport #1')];
  await rename(path.join(cwd, 'test-results'), results);
  await rename(path.join(cwd, 'paneproof-report'), report);
  await rm(cwd, { recursive: true });
});

test('the viewer opens on the failure, and says what to change', async ({ page, serve }) => {
  await page.goto(await serve('show-trace', results));
  const viewer = viewerOn(page);
  const { picture, selector, verdict, explanation, panel } = viewer;

  await test.step('the failing step', async () => {
    await expect(page.getByRole('banner')).toContainText('Failedplaces an order');
    await expect(viewer.currentStep).toHaveAccessibleName('Failed Click button:Sbmit');
    await expect(panel).toContainText('waiting for button:Sbmit');
    await expect(panel).toContainText('Nothing was sent to the app');
    await expect(panel.getByRole('list', { name: 'Call log' })).toContainText('no match');
    await expect(viewer.sourceLine).toContainText("app.locator('button:Sbmit')");
    await expect(verdict).toHaveText('No match');
    await expect(picture).toHaveText('Nearest: button:Submit');
    await expectAccessible(page);
    await explanation.getByRole('button', { name: 'button:Submit' }).click();
    await expect(verdict).toHaveText('1 match');
    await expect(viewer.currentElement).toHaveText('button Submit');
  });

  await test.step('a click on the picture suggests a selector', async () => {
    const submit = await picture.locator('.mark-match').boundingBox();
    await selector.fill('');
    await page.mouse.click(submit.x + submit.width / 2, submit.y + submit.height / 2);
    await expect(selector).toHaveValue('button:Submit');
    await expect(page.getByRole('region', { name: 'Selected element' })).toContainText('"Submit"');
  });

  await test.step('selectors run on that moment', async () => {
    await selector.fill('button:Remove');
    await expect(verdict).toHaveText('2 matches');
    await expect(picture.locator('.mark-match')).toHaveCount(2);
    await expect(explanation.getByRole('button')).toHaveText([/Billing >> button:Remove/, /Shipping >> button:Remove/]);
    await selector.fill('buton:Save');
    await expect(explanation).toContainText('Did you mean "button"?');
    await selector.fill('checkbox[checked]');
    await expect(verdict).toHaveText('1 match');
    await viewer.step('Fill textbox:Name').click();
    await expect(verdict).toHaveText('No match');
    await page.getByRole('button', { name: 'Back to textbox:Name' }).click();
  });

  await test.step('before and after, with app text as text', async () => {
    await expect(picture).toHaveAccessibleName('Before: Fill textbox:Name');
    const before = await viewer.pixels();
    await viewer.tab('Changes').click();
    await expect(picture).toHaveAccessibleName('After: Fill textbox:Name');
    expect(await viewer.pixels()).not.toBe(before);
    await expect(panel.getByRole('row', { name: 'textbox:Name value' })).toContainText(MARKUP);
    await expect(viewer.currentElement).toContainText(MARKUP);
    await expectAccessible(page);
    await viewer.tab('Output').click();
    await expect(panel).toContainText(MARKUP);
    await viewer.tab('Windows').click();
    await expect(panel.getByRole('row').nth(1)).toContainText('openedwindow Order form');
    await viewer.tab('Step').click();
  });

  await test.step('by keyboard', async () => {
    await viewer.steps.focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await expect(picture).toHaveAccessibleName('Before: Click checkbox:Remember me');
    await expect(panel).toContainText('Real input, with the pointer at');
    const [target, point] = await Promise.all(
      ['.mark-target', '.click-point'].map((mark) => picture.locator(mark).boundingBox()),
    );
    const share = (point.x + point.width / 2 - target.x) / target.width;
    expect(share > 0 && share < 1, 'the click point lies on the target').toBe(true);
    await page.keyboard.press('ArrowDown');
    await expect(panel).toContainText('ExpectedcheckedReceivedchecked');

    await expect(async () => {
      await page.keyboard.press('Tab');
      await expect(viewer.tree).toBeFocused({ timeout: 1 });
    }).toPass({ intervals: [0] });
    await page.keyboard.press('ArrowDown');
    await expect(selector).toHaveValue('checkbox:Stuck');
    await page.keyboard.press('Home');
    await page.keyboard.press('ArrowLeft');
    await expect(viewer.tree.getByRole('treeitem')).toHaveText(['window Order form']);
  });

  await test.step('a screenshot that differs, and attachments', async () => {
    await viewer.step('toHaveScreenshot').click();
    await expect(page.getByRole('img', { name: 'Diff: name' })).toBeVisible();
    await viewer.view('Slider').click();
    await page.getByRole('slider').press('End');
    await expect(page.locator('.slider-cover')).toHaveCSS('clip-path', /^inset\(0px( 0%)?/);
    await viewer.tab('Attachments').click();
    await expect(panel).toContainText('<script>alert(1)</script>');
    await expectAccessible(page);
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download page.html' }).click();
    expect(await readFile(await (await download).path(), 'utf8')).toBe('<script>alert(1)</script>');

    await page.reload();
    await expect(viewer.currentStep).toContainText('toHaveScreenshot');
  });
});

test('the report works from its folder, with no server and no network', async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(pathToFileURL(path.join(report, 'index.html')).href);
  const rows = page.getByRole('listitem');
  const search = page.getByRole('searchbox');

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Nightly');
  await expect(rows).toContainText(['places an order @shop', 'stock › wobbles', `stock › ${MARKUP}`, 'stock › later']);
  await expectAccessible(page);
  await search.fill('sbmit @SHOP');
  await expect(rows).toContainText(['places an order']);
  await expect(rows).toHaveCount(1);
  await search.fill('');
  await page.getByRole('button', { name: 'Flaky 1' }).click();
  await expect(rows).toHaveCount(1);

  await page.getByRole('link', { name: 'wobbles' }).click();
  await expect(page.getByRole('tabpanel')).toContainText(/Received: 0.*> \d+ \|.*try 0/s);
  await page.getByRole('tab', { name: 'Run' }).press('ArrowRight');
  await expect(page.getByRole('tabpanel', { name: 'Retry #1' })).toHaveText('stdouttry 1');
  await page.goBack();
  await expect(rows).toHaveCount(1);
  await page.getByRole('button', { name: 'All 4' }).click();

  await page.getByRole('link', { name: 'places an order', exact: true }).click();
  await expect(page.getByRole('img', { name: 'Diff: name' })).toHaveJSProperty('naturalHeight', 34);
  await expect(page.getByRole('button', { name: 'Failed send it' })).toHaveAttribute('aria-expanded', 'true');
  await page.getByRole('button', { name: 'Fill textbox:Password' }).click();
  await expect(rows.filter({ hasText: 'Fill textbox:Password' })).toContainText(/> +7 \| +await app/);
  await expect(page.getByRole('link', { name: 'Download page.html' })).toHaveAttribute('href', /\.html\.txt$/);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'View trace' }).click();
  await expect(viewerOn(page).picture).toHaveText('Nearest: button:Submit');
});

test('show-report serves the report and its traces, and runs no attachment', async ({ page, serve, request }) => {
  const url = await serve('show-report', report);
  await page.goto(url);
  await page.getByRole('link', { name: 'places an order', exact: true }).click();
  await expect(page.getByRole('img', { name: 'Diff: name' })).toHaveJSProperty('naturalHeight', 34);
  const attachment = await page.getByRole('link', { name: 'Download page.html' }).getAttribute('href');
  expect((await request.get(url + attachment)).headers()).toMatchObject({
    'content-type': 'text/plain; charset=utf-8',
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
  });

  await page.getByRole('link', { name: 'All tests' }).click();
  await page.getByRole('link', { name: 'View trace' }).click();
  await expect(viewerOn(page).picture).toHaveText('Nearest: button:Submit');
});

test('the password is in no file of the report, nor in what its pages hold', async () => {
  const entries = await readdir(report, { recursive: true, withFileTypes: true });
  const files = await Promise.all(
    entries
      .filter((entry) => entry.isFile())
      .map((entry) => readFile(path.join(entry.parentPath, entry.name), 'latin1')),
  );
  const resources = [...files.join().matchAll(/id="[0-9a-f]{32}([.\w]+)">([^<]*)/g)].map(([, extension, base64]) => {
    const bytes = Buffer.from(base64, 'base64');
    return extension.endsWith('.gz') ? gunzipSync(bytes) : bytes;
  });

  expect(resources.join()).toContain('login with');
  expect([...files, ...resources].filter((content) => content.includes(PASSWORD)).length).toBe(0);
});
