/** For child processes, the test's private desktop plays the user's own. */
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '../conformance/suite.ts';
import { gtk3App, linesOf, qtApp } from '../inline-apps.ts';
import { paneproof } from '../programs.ts';
import { ENTRIES, runUnder } from './both-runners.ts';

const editor = gtk3App("add(Gtk.Entry(text='hello'))");

for (const entry of ENTRIES) {
  test(`a headed run under ${entry} leaves the user's text on the clipboard`, async ({ desktop }) => {
    await desktop.clipboard.write('mine');

    const { status, stdout } = await runUnder(
      entry,
      `import { expect, test } from '${entry}';
      test.use({ headless: false });
      for (const reuse of [false, true]) test.describe(() => {
        test.use({ appOptions: { ...${JSON.stringify(editor)}, reuse } });
        test('copies ' + reuse, async ({ app, desktop }) => {
          for (const key of ['Control+A', 'Control+C']) await app.locator('textbox').press(key);
          expect(await desktop.clipboard.read()).toBe('hello');
        });
      });`,
      { env: desktop.env },
    );

    expect(status, stdout).toBe(0);
    expect(await desktop.clipboard.read()).toBe('mine');
  });
}

test("a headed run leaves the user's picture and formatted text on the clipboard", async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`import random
picture = QImage(random.randbytes(600 * 400 * 3), 600, 400, QImage.Format.Format_RGB888).convertToFormat(QImage.Format.Format_RGB32)
def copy():
  data = QMimeData(); data.setImageData(picture); data.setHtml('<b>Zoë</b>')
  app.clipboard().setMimeData(data)
def paste():
  board = app.clipboard()
  print(board.ownsClipboard(), board.image() == picture, board.mimeData().html())
for name, act in [('Copy', copy), ('Paste', paste)]: add(QPushButton(name)).clicked.connect(act)`),
  );
  const run = (step: string) =>
    runUnder(
      'paneproof/test',
      `import { test } from 'paneproof/test';
      test.use({ headless: false });
      test('runs', ({ desktop }) => ${step});`,
      { env: desktop.env },
    );
  await app.locator('button:Copy').click();

  for (const step of ['desktop.clipboard.read()', "desktop.clipboard.write('other')"]) {
    expect(await run(step)).toMatchObject({ status: 0 });
    await app.locator('button:Paste').click();
  }

  await expect.poll(() => linesOf(app)).toEqual(['True True <b>Zoë</b>', 'False True <b>Zoë</b>']);
});

test("a checkpoint without a session keeps the user's clipboard off the disk, and leaves it alone", async ({
  desktop,
}) => {
  const app = await desktop.launch(editor);
  const folder = test.info().outputPath();
  const checkpoint = (action: string) =>
    paneproof(['checkpoint', action, '--app', `${app.pid}`], { env: { ...desktop.env, XDG_RUNTIME_DIR: folder } });
  await desktop.clipboard.write('private note');

  expect((await checkpoint('save')).stdout).toContain('Not recorded: clipboard');

  const files = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith('.json'));
  const stored = (await Promise.all(files.map((name) => readFile(path.join(folder, name), 'utf8')))).join();
  expect(stored).toContain('hello');
  expect(stored).not.toContain('private note');
  expect((await checkpoint('restore')).stdout).toBe('Nothing had changed.\n');
  expect(await desktop.clipboard.read()).toBe('private note');
});

test('once a picture has been copied, the text that was read before is gone', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`for name, copy in [('Text', lambda: app.clipboard().setText('Total')), ('Picture', lambda: app.clipboard().setImage(window.grab().toImage()))]:
  add(QPushButton(name)).clicked.connect(copy)`),
  );
  await app.locator('button:Text').click();
  expect(await desktop.clipboard.read()).toBe('Total');

  await app.locator('button:Picture').click();

  expect(await desktop.clipboard.read()).toBe('');
});
