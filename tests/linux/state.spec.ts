import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type App, type Desktop, openDesktop } from 'paneproof';
import { account, expect, expectAccount, failureOf, test } from '../conformance/suite.ts';
import { gtk3 } from '../fixtures.ts';
import { gtk3App, gtk4App, linesOf } from '../inline-apps.ts';
import { randomFrom, SEEDS } from '../seeds.ts';

test.use({ desktopTrace: 'off' });

const SAMPLE = new URL('../samples/state-v1/order-form.json', import.meta.url);
const sample = async () => JSON.parse(await readFile(SAMPLE, 'utf8'));

const script = (name: string, ...args: string[]) => ({
  ...gtk3.launch(),
  args: [gtk3.launch().args[0].replace('form.py', name), ...args],
});

test.describe('the form', () => {
  test.use({ appOptions: gtk3.launch() });

  test('a version 1 state is restored; a damaged, newer or foreign one and a wrong batch change nothing', async ({
    app,
    desktop,
  }) => {
    test.slow();
    const edited = async (edit: (state) => void) => {
      const state = await sample();
      edit(state);
      return failureOf(app.restoreState(state));
    };
    expect(await edited((state) => state.version++)).toMatchObject({
      code: 'INVALID_FILE',
      message: expect.stringMatching(/version 2.*Update paneproof/),
    });
    expect((await edited((state) => delete state.windows[0].controls.at(-1).role)).message).toMatch(
      /damaged: state.windows\[0\].controls\[\d+\].role is missing/,
    );
    expect((await failureOf(app.restoreState(await sample(), { files: [desktop.home] }))).message).toContain(
      'was not captured',
    );
    const grid = await desktop.launch(script('grid.py', '--widgets', '8'));
    expect((await failureOf(grid.restoreState(await sample()))).message).toMatch(
      /of another app: .*"Order form", not .*"Grid"/,
    );
    await grid.close();
    const wrong = await failureOf(
      app.batch([
        { action: 'click', selector: 'button:Submit' },
        { action: 'press', selector: 'textbox:Name', value: 'Contrl+A' },
      ]),
    );
    expect(wrong.message).toMatch(/^app.batch: step 2 of 2: .*Contrl/);
    expect(wrong.stack).toContain('state.spec.ts');
    expect(account(app)).toEqual([]);
    expect(await desktop.clipboard.read()).toBe('');

    // The sample's window had the size that another machine's fonts gave it.
    const state = await sample();
    state.windows[0].bounds = (await desktop.windows())[0].bounds;
    await app.restoreState(state);

    expect(account(app)).toEqual(
      expect.arrayContaining([
        'change Name "Zoë"',
        'change Size "Large"',
        'change Colour "Blue"',
        'change Volume 70',
        'change Fruit "Cherry"',
        'change People 2',
        'change Verbose true',
        'change Word wrap true',
        'expand Folders "Documents"',
      ]),
    );
    expect(await desktop.clipboard.read()).toBe('copied');
  });

  test('guard restores after a body that throws, and shows both errors when the app is gone', async ({
    app,
    desktop,
  }) => {
    test.slow();
    const folder = path.join(desktop.home, 'my settings');
    await mkdir(folder);
    const spoil = () => writeFile(path.join(folder, 'new.ini'), 'x');
    const thrown = new Error('the body gave up');

    const strict = await app.captureState({ strict: true, files: [folder] });
    const lenient = await app.captureState({ strict: true, ignore: ['text:/^(Ready|Submitted)/'] });
    const guarded = app.guard(
      async () => {
        await app.locator('button:Submit').click();
        await app.locator('radio:Large').check();
        await spoil();
        throw thrown;
      },
      { files: [folder] },
    );
    await expect(guarded).rejects.toBe(thrown);
    await expectAccount(app, 'Size').toEqual(['change Size "Large"', 'change Size "Small"']);
    expect(await readdir(folder)).toEqual([]);
    expect(await app.diffState(lenient)).toEqual([]);

    await spoil();
    const { message } = await failureOf(app.restoreState(strict));
    expect(message).toContain('text: "Ready" → "Submitted 1"');
    expect(message).toMatch(/new.ini: "file"\n +only what the option `files` of this call names is written/);

    const crash = async () => {
      await writeFile(path.join(folder, 'other.ini'), 'x');
      await app.locator('button:Crash').click();
      await app.waitForExit();
      throw thrown;
    };
    const both = await failureOf(app.guard(crash, { files: [folder] }));
    expect(both).toMatchObject({ code: 'RESTORE_FAILED', cause: thrown });
    expect(both.message).toMatch(/the body gave up.*exited with status 3/s);
    expect(await readdir(folder)).toEqual(['new.ini']);
  });
});

test("several selected items, a checked cell and an open popover are put back, and a frozen app's files too", async ({
  desktop,
}) => {
  test.slow();
  const app = await desktop.launch(script('awkward.py'));
  const tags = app.locator('list:Tags');
  const files = [path.join(desktop.home, 'notes.txt')];
  const none = await app.captureState({ files });
  await tags.selectOption(['A', 'C']);
  const two = await app.captureState();

  await tags.selectOption('B');
  await app.locator('table:Tasks').cell(0, 0).check();
  await app.locator('button:More').click();
  await app.locator('button:Inside').waitFor();
  await app.restoreState(two);
  await expect(tags.locator('listitem[selected]')).toHaveText(['A', 'C']);
  expect(account(app)).toEqual(['change Done true', 'change Done false']);
  await tags.selectOption(['A', 'B', 'C']);
  await app.restoreState(none);
  await expect(tags.locator('listitem[selected]')).toHaveCount(0);

  await writeFile(files[0], 'x');
  process.kill(app.pid, 'SIGSTOP');
  const error = await failureOf(app.restoreState(none, { files, timeout: 3000 }));
  process.kill(app.pid, 'SIGCONT');
  expect(error).toMatchObject({ code: 'RESTORE_FAILED', message: expect.stringContaining('is not responding') });
  expect(await readdir(desktop.home)).not.toContain('notes.txt');
});

test('a password that is typed while it is revealed fails the restore, and is in no diff', async ({ desktop }) => {
  const app = await desktop.launch(script('awkward.py'));
  const secret = `zq${app.pid}-and-so-long-that-a-message-cuts-it`;
  const state = await app.captureState();
  await app.locator('checkbox:Reveal').check();
  await app.locator('textbox:PIN').fill(secret);

  const changes = await app.diffState(state);
  expect(changes).toContainEqual(expect.objectContaining({ target: 'textbox:Link', after: `${'/'.repeat(70)}•••` }));
  const { windows } = await app.captureState({ ignore: ['textbox:Link'] });
  const error = await failureOf(app.restoreState(state));
  expect(error.message).toContain('~ textbox:PIN password');
  expect(JSON.stringify([changes, String(changes), windows, error.message])).not.toContain('zq');
});

test('a restore does not vouch for a password that the app had filled in, once the test has acted', async ({
  desktop,
}) => {
  const app = await desktop.launch(
    gtk3App(`field = add(Gtk.Entry(visibility=False, text='first'), 'Password')
field.connect('changed', lambda _: print(repr(field.get_text())))
add(Gtk.Button(label='Generate')).connect('clicked', lambda _: field.set_text('other'))
add(Gtk.Entry(), 'Account').connect('focus-in-event', lambda *_: field.set_text('third'))
add(Gtk.Button(label='Forget')).connect('clicked', lambda _: field.set_text(''))`),
  );
  const accepting = await app.captureState({ ignore: ['textbox:Password'] });
  const steps = [
    [
      () => app.locator('button:Generate').click(),
      "'other'",
      /unread password\n.*add "textbox:Password" to the option/,
    ],
    [() => app.locator('textbox:Account').click(), "'third'", /unread password/],
    [() => app.locator('button:Forget').click(), "''", /password\n +the app has emptied it/],
  ] as const;

  for (const [act, held, message] of steps) {
    const state = await app.captureState();
    expect(await app.restoreState(state)).toEqual([]);
    await act();
    await expect.poll(() => linesOf(app).at(-1)).toBe(held);
    expect((await failureOf(app.restoreState(state))).message).toMatch(message);
  }
  await app.restoreState(accepting);
});

test("an editor's text is put back, but never into another document", async ({ desktop }) => {
  const open = (on: Desktop, name: string, text: string) =>
    on.launch({ command: 'mousepad', args: [path.join(on.home, name)], homeFiles: { [name]: text } });
  const app = await open(desktop, 'first.txt', 'one');
  const editor = app.locator('textbox');
  await expect(editor).toHaveValue('one');
  const state = await app.captureState();
  await editor.fill('changed');
  await app.restoreState(state);
  await expect(editor).toHaveValue('one');

  await using later = await openDesktop();
  const other = await open(later, 'second.txt', 'second');
  await expect(other.locator('textbox')).toHaveValue('second');
  expect((await failureOf(other.restoreState(state))).message).toMatch(/another document.*first\.txt.*second\.txt/);
  await expect(other.locator('textbox')).toHaveValue('second');
  expect(await failureOf(other.captureState({ ignore: ['window'] }))).toMatchObject({ code: 'INVALID_ARGUMENT' });
});

test("files from one desktop's home folder are restored into another's", async ({ desktop }) => {
  const app = await desktop.launch({ ...gtk3.launch(), homeFiles: { 'app/settings.ini': 'saved' } });
  const state = await app.captureState({ files: [path.join(desktop.home, 'app')] });

  await using later = await openDesktop();
  const again = await later.launch(gtk3.launch());
  await again.restoreState(state, { files: [path.join(later.home, 'app')] });

  expect(await readFile(path.join(later.home, 'app', 'settings.ini'), 'utf8')).toBe('saved');
  expect(await again.diffState(state)).toEqual([]);
});

/** All that the tree says, but for places on screen and the text selection, which a state does not hold. */
async function treeOf(app: App) {
  const { children } = await app.tree({ hidden: true });
  return JSON.parse(
    JSON.stringify(children, (name, value) => (['bounds', 'selectedText'].includes(name) ? undefined : value)),
  );
}

/** Changes some of the controls that are shown and enabled, whichever they are. */
async function changeAtRandom(app: App, scope: string, seed: number) {
  const { below, pick } = randomFrom(seed);
  const made: string[] = [];
  while (made.length < 6) {
    const role = pick(['checkbox', 'checkbox', 'textbox', 'spinbutton', 'slider', 'combobox', 'tab']);
    const all = app.locator(`${scope} >> ${role}[disabled=false][mixed=false]`);
    const count = await all.count();
    if (count === 0) continue;
    const control = all.nth(below(count));
    const { range, states } = await control.tree();
    if (role === 'checkbox') await control.setChecked(!states.includes('checked'));
    else if (role === 'tab') await control.select();
    else if (range) await control.fill(String(Math.ceil(range.min) + below(Math.min(20, range.max - range.min))));
    else if (states.includes('editable')) await control.fill(`seed ${seed}`);
    else await control.selectOption({ index: below(2) });
    made.push(String(control));
  }
  return made.join(', ');
}

for (const seed of SEEDS) {
  for (const [command, scope] of [
    ['gtk3-widget-factory', 'window:gtk3-widget-factory'],
    ['mousepad', 'dialog:Mousepad Preferences'],
  ]) {
    test(`random changes to ${command} are undone, by its tree (seed ${seed})`, async ({ desktop }) => {
      test.slow();
      const app = await desktop.launch({ command });
      if (command === 'mousepad') await app.selectMenu(['Edit', 'Preferences']);
      await app.locator(`${scope} >> *[focused]`).waitFor();
      // Mousepad builds its last page when that is first shown.
      for (const tab of command === 'mousepad' ? (await app.locator(`${scope} >> tab`).all()).reverse() : [])
        await tab.select();
      const [state, start] = [await app.captureState(), await treeOf(app)];
      const made = await changeAtRandom(app, scope, seed);

      expect(await app.restoreState(state), made).not.toEqual([]);

      expect(await treeOf(app), made).toEqual(start);
    });
  }
}

test('a restore does not vouch for a combo box that does not tell its choice', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk4App(`size = add(Gtk.ComboBoxText(), 'Size')
for text in ['Small', 'Large']: size.append_text(text)
size.set_active(0)
add(Gtk.Button(label='Upgrade')).connect('clicked', lambda _: size.set_active(1))`),
  );
  const [state, ignoring] = [await app.captureState(), await app.captureState({ ignore: ['combobox'] })];
  await app.restoreState(state);

  await app.locator('button:Upgrade').click();

  await expect(app.restoreState(state)).rejects.toThrow('it did not tell what it showed');
  await app.restoreState(ignoring);
});
