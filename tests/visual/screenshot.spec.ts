/** Baselines depend on the machine's fonts, so each test makes its own. This project keeps them with the test's output. */
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { App, Locator } from 'paneproof';
import { PNG } from 'pngjs';
import { eachForm, expect, failureOf, messageOf, test } from '../conformance/suite.ts';
import { gtk3, till } from '../fixtures.ts';

const SOON = { timeout: 1500 };

async function keep(name: string, content: Buffer | string): Promise<void> {
  const file = test.info().snapshotPath(name, { kind: 'screenshot' });
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, content);
}

const remember = async (subject: App | Locator, name: string) => keep(name, await subject.screenshot());

async function attached(name: string): Promise<PNG> {
  const file = test.info().attachments.find((each) => each.name === name)?.path;
  return PNG.sync.read(await readFile(file ?? name));
}

const pixelsOf = ({ data }: PNG, colour: string) =>
  (data.toString('hex').match(/.{8}/g) ?? []).filter((each) => each === colour).length;

test('a change of one character fails, and leaves the three images', async ({ desktop }) => {
  const before = await desktop.launch(till('--heading', 'Price 1.50'));
  await before.getByOcrText('Price').waitFor();
  await remember(before, 'till.png');
  await expect(before).toHaveScreenshot('till.png');
  await before.close();
  const app = await desktop.launch(till('--heading', 'Price 1,50'));

  const message = await messageOf(expect(app).toHaveScreenshot('till.png', SOON));

  const count = Number(/Received: (\d+) of \d+ pixels differ/.exec(message)?.[1]);
  expect(test.info().attachments.map(({ name }) => name)).toEqual(
    ['expected', 'actual', 'diff'].map((ending) => `till-1-${ending}.png`),
  );
  expect(pixelsOf(await attached('till-1-diff.png'), 'ff0000ff')).toBe(count);
  await expect(app).not.toHaveScreenshot('till.png');
  await expect(app).toHaveScreenshot('till.png', { maxDiffPixels: count });
  await expect(app).toHaveScreenshot('till.png', { maxDiffPixelRatio: 0.01 });
  await expect(app).toHaveScreenshot('till.png', { threshold: 1 });
});

test('a change of size, a damaged baseline and a bad argument are named', async ({ desktop }) => {
  const app = await desktop.launch(till());
  await keep('small.png', PNG.sync.write(new PNG({ width: 30, height: 20 })));
  await keep('cut.png', (await app.screenshot()).subarray(0, 500));

  expect(await messageOf(expect(app).toHaveScreenshot('small.png', { ...SOON, maxDiffPixelRatio: 1 }))).toMatch(
    /the size changed from 30 × 20 to 42\d × 2\d\d pixels/,
  );
  for (const assertion of [expect(app), expect(app).not]) {
    expect(await failureOf(assertion.toHaveScreenshot('cut.png'))).toMatchObject({
      code: 'INVALID_FILE',
      message: expect.stringMatching(/cut.*\.png is damaged: it is cut short or corrupt/),
    });
  }
  await expect(expect(app).toHaveScreenshot('a.jpg')).rejects.toThrow('must end in .png');
  await expect(expect(app).toHaveScreenshot(['..', 'a.png'])).rejects.toThrow('must stay inside');
  await expect(expect(app).toHaveScreenshot({ threshold: 2 })).rejects.toThrow(
    'threshold must be a number from 0 to 1',
  );
  await expect(expect(app).not.toHaveScreenshot('absent.png')).rejects.toThrow('.not does not write one');
});

test('a picture that never rests fails as that', async ({ desktop }) => {
  const app = await desktop.launch(till('--restless'));

  const message = await messageOf(expect(app).toHaveScreenshot('restless.png', SOON));

  expect(message).toContain('Received: a picture that keeps changing');
  expect(test.info().attachments.map(({ name }) => name)).toContain('restless-previous.png');
  await expect(readFile(test.info().snapshotPath('restless.png', { kind: 'screenshot' }))).rejects.toThrow('ENOENT');
});

test('the pointer that a click leaves is kept out, and one that hovers is not', async ({ desktop }) => {
  const app = await desktop.launch(till());
  const clear = app.getByOcrText('Clear');
  await clear.waitFor();
  await remember(app, 'idle.png');

  await clear.click();
  await expect(app).toHaveScreenshot('idle.png', { threshold: 0 });
  await clear.hover();
  await expect(app).not.toHaveScreenshot('idle.png', { threshold: 0 });
});

test('a frozen app fails, though its picture matches', async ({ desktop }) => {
  const app = await desktop.launch(gtk3.launch());
  await app.locator('button:Submit').waitFor();
  await remember(app, 'frozen.png');

  await app.locator('button:Busy').click({ input: 'semantic' });

  expect(await failureOf(expect(app).toHaveScreenshot('frozen.png', { threshold: 1, timeout: 200 }))).toMatchObject({
    code: 'APP_NOT_RESPONDING',
  });
});

test('a mask covers what changes', async ({ desktop }) => {
  const app = await desktop.launch(gtk3.launch());
  const code = app.locator('textbox:Code');
  await keep('none.png', await code.screenshot());
  const options = { mask: [code, app.locator('button:Absent')], maskColor: '#0f0' };
  await messageOf(expect(app).toHaveScreenshot('none.png', { ...options, ...SOON }));
  const masked = await attached('none-actual.png');
  await keep('masked.png', PNG.sync.write(masked));
  const { width = 0, height = 0 } = (await code.boundingBox()) ?? {};

  await code.fill('changed', { input: 'semantic' });

  expect(pixelsOf(masked, '00ff00ff')).toBe(width * height);
  await expect(app).toHaveScreenshot('masked.png', options);
});

eachForm((form) => {
  test('the caret is kept out, wherever it stands, or else is all that differs', async ({ app }) => {
    const field = app.locator('textbox:Name');
    await field.pressSequentially('Ada');
    await keep('blank.png', PNG.sync.write(new PNG({ width: 1, height: 1 })));
    // What a failure reports as actual is what an update would write.
    await messageOf(expect(field).toHaveScreenshot('blank.png'));
    await keep('field.png', PNG.sync.write(await attached('blank-actual.png')));

    await field.press('Home');

    if (form.limits.includes('carets')) {
      await expect(field).not.toHaveScreenshot('field.png', { threshold: 0 });
      await expect(field).toHaveScreenshot('field.png', { threshold: 0, maxDiffPixels: 50 });
      return;
    }
    await expect(field).toHaveScreenshot('field.png', { threshold: 0 });
    expect(await messageOf(expect(field).not.toHaveScreenshot('field.png', { timeout: 2500 }))).toContain(
      'same picture',
    );
  });
});
