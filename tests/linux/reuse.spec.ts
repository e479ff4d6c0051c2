import { readFile } from 'node:fs/promises';
import { expect, test } from 'paneproof/playwright';
import { gtk3 } from '../fixtures.ts';
import { gtk3App, wxApp } from '../inline-apps.ts';
import { ENTRIES, runUnder } from './both-runners.ts';

const source = (entry: string) => `
  import { readdirSync, writeFileSync } from 'node:fs';
  import { expect, test } from '${entry}';
  const log = (...words) => console.log('%%' + words.join(' '));
  let earlier;
  test.describe('reused', () => {
    test.use({ appOptions: ${JSON.stringify({ ...gtk3.launch('--rows', '3'), reuse: true })} });
    test('leaves things behind', async ({ app, desktop }) => {
      log('pid', app.pid);
      earlier = app;
      await app.locator('textbox:Name').fill('Ada');
      await desktop.clipboard.write('left');
      writeFileSync(desktop.home + '/left.txt', 'left');
    });
    test.describe('with a trace', () => {
      test.use({ desktopTrace: 'on' });
      test('finds none of them', async ({ app, desktop }) => {
        log('pid', app.pid);
        log('trace', test.info().outputPath('desktop-trace', 'trace.jsonl'));
        await expect(earlier.locator('textbox:Name').fill('late')).rejects.toThrow('has been closed');
        await earlier.close();
        await expect(app.locator('textbox:Name')).toHaveValue('');
        expect(await desktop.clipboard.read()).toBe('');
        expect(readdirSync(desktop.home)).not.toContain('left.txt');
        await app.locator('button:Submit').click();
        await expect.poll(() => app.output().stdout.match(/"(click|change)".*/g)).toEqual(['"click","target":"Submit"}']);
      });
    });
    test('gets a new app, since the status stayed', async ({ app }) => {
      log('pid', app.pid);
      await expect(app.locator('text:Ready')).toBeVisible();
    });
  });
  test('has a desktop without it', async ({ desktop }) => {
    expect(await desktop.apps()).toEqual([]);
    expect(readdirSync(desktop.home)).toEqual([]);
  });
  test.describe('reused again', () => {
    test.use({ appOptions: ${JSON.stringify({ ...gtk3.launch('--rows', '3'), reuse: true })}, desktopTrace: 'off' });
    test('fails', ({ app }) => expect(app.pid).toBe(0));
  });`;

for (const entry of ENTRIES) {
  test(`${entry} keeps an app between tests, and says why when it cannot`, { tag: '@long' }, async () => {
    test.setTimeout(120_000);
    const { stdout, stderr, tests } = await runUnder(entry, source(entry));

    const failed = Object.keys(tests).filter((title) => tests[title].status !== 'expected');
    expect(failed, stdout).toEqual(['fails']);
    const [first, second, third] = stdout.match(/(?<=%%pid )\d+/g) ?? [];
    expect(second, stderr).toBe(first);
    expect(third).not.toBe(first);
    expect(tests['finds none of them'].annotations).toEqual([]);
    expect(tests['gets a new app, since the status stayed'].annotations).toMatchObject([
      { type: 'relaunch', description: expect.stringMatching(/after "finds none of them".*"Ready" → "Submitted 1"/s) },
    ]);
    expect(tests.fails.annotations).toMatchObject([
      { type: 'relaunch', description: expect.stringContaining('the test failed') },
    ]);

    const trace = await readFile(/%%trace (.*)/.exec(stdout)?.[1] ?? '', 'utf8');
    expect(trace).toContain('Click button:Submit');
    expect(trace).not.toMatch(/Ada|Fill textbox|restoreState/);
  });
}

const carrier = (rows: number) =>
  gtk3App(`field, store, file = add(Gtk.Entry(visibility=False), 'Password'), Gtk.ListStore(str), os.environ['TMPDIR'] + '/draft'
for i in range(${rows}): store.append([f'Row {i}'])
for name, change in {
  'File': lambda _: open(file, 'w').close(),
  'Password': lambda _: field.set_text('generated'),
  'Row': lambda _: store.set_value(store[390].iter, 0, 'Edited'),
  'Tell': lambda _: print('holds', repr(field.get_text()), store[390][0], os.path.exists(file)),
}.items(): add(Gtk.Button(label=name)).connect('clicked', change)
view = Gtk.TreeView(model=store)
view.append_column(Gtk.TreeViewColumn('Name', Gtk.CellRendererText(), text=0))
add(Gtk.ScrolledWindow(min_content_height=100)).add(view)`);

test('no temporary file, password or far row carries over', async () => {
  const { stdout, tests, status } = await runUnder(
    'paneproof/test',
    `import { expect, test } from 'paneproof/test';
    const changing = (title, button) => test(title, async ({ app }) => {
      await app.locator('button:Tell').click();
      await expect.poll(() => app.output().stdout).toBe("holds '' Row 390 False\\n");
      await app.locator('button:' + button).click();
    });
    test.use({ appOptions: ${JSON.stringify({ ...carrier(400), reuse: true })} });
    changing('first', 'File');
    changing('after a file', 'Password');
    changing('after a password', 'Row');
    changing('after a row', 'Tell');
    test.describe(() => {
      test.use({ appOptions: ${JSON.stringify({ ...carrier(3500), reuse: true })} });
      changing('too many rows', 'Row');
    });`,
  );

  expect(status, stdout).toBe(0);
  const reasons = Object.entries(tests).map(([title, { annotations }]) => [title, annotations[0]?.description]);
  expect(Object.fromEntries(reasons)).toEqual({
    'after a password': expect.stringContaining('~ textbox:Password password'),
    'after a row': expect.stringContaining('~ table row 390'),
    'too many rows': expect.stringMatching(/what table holds cannot be read.*ignore/),
  });
});

for (const reuse of [false, true]) {
  test(`no file in the desktop's XDG folders reaches the next test, ${reuse ? 'with' : 'without'} reuse`, async () => {
    const writer = gtk3App(`env = os.environ
files = [each + '/left' for each in [env['XDG_RUNTIME_DIR'], env['XDG_CONFIG_DIRS'].split(':')[0], env['XDG_DATA_DIRS'].split(':')[-1]]]
def write(_):
  print('found', sum(map(os.path.exists, files)), Gtk.Settings.get_default().props.gtk_enable_animations)
  for file in files: open(file, 'w').close()
add(Gtk.Button(label='Write')).connect('clicked', write)`);
    const { stdout, status } = await runUnder(
      'paneproof/test',
      `import { expect, test } from 'paneproof/test';
      test.use({ appOptions: ${JSON.stringify({ ...writer, reuse })} });
      for (const title of ['first', 'second']) test(title, async ({ app }) => {
        await app.locator('button:Write').click();
        await expect.poll(() => app.output().stdout).toBe('found 0 False\\n');
      });`,
    );

    expect(status, stdout).toBe(0);
  });
}

test("what an app paints on the desktop's background does not reach the next test", async () => {
  const painter = wxApp(`def paint(_):
  screen = wx.ScreenDC()
  screen.SetBrush(wx.RED_BRUSH)
  screen.DrawRectangle(0, 0, 3000, 3000)
add(wx.Button(panel, label='Paint')).Bind(wx.EVT_BUTTON, paint)`);
  const { stdout, status } = await runUnder(
    'paneproof/test',
    `import { expect, test } from 'paneproof/test';
    test.describe.configure({ mode: 'serial' });
    let clean;
    test('paints', async ({ desktop }) => {
      clean = await desktop.screenshot();
      const app = await desktop.launch(${JSON.stringify(painter)});
      await app.locator('button:Paint').click();
      await app.close();
      expect(clean.equals(await desktop.screenshot())).toBe(false);
    });
    test('looks', async ({ desktop }) => expect(clean.equals(await desktop.screenshot())).toBe(true));`,
  );

  expect(status, stdout).toBe(0);
});
