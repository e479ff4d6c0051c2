/** Each action, property and wait, checked against the form's own account. */
import { readFile, writeFile } from 'node:fs/promises';
import { account, expectAccount, expectLatest, tagOf } from '../conformance/suite.ts';
import { forms, till } from '../fixtures.ts';
import { notifySend } from '../linux/notify-send.ts';
import { paneproof, writeFiles } from '../programs.ts';
import { filesHolding } from '../traces.ts';
import { expect, test } from './clients.ts';

test.use({ appOptions: forms[0].launch(), desktopTrace: 'off' });

const press = (button: string, count: number, shift = false) =>
  `press Pad ${JSON.stringify({ button, count, shift, control: false })}`;

test('every action reaches the app, by ref', async ({ app, tools }) => {
  const file = test.info().outputPath('a b.txt');
  const ACTIONS: [string, string | undefined, object, string][] = [
    ['hover', 'text:Pad', {}, 'enter Pad'],
    ['dblclick', 'text:Pad', {}, press('left', 2)],
    ['fill', 'textbox:Name', { value: 'Ada Lovelace' }, 'change Name "Ada Lovelace"'],
    ['triple_click', 'textbox:Name', {}, ''],
    ['type', undefined, { value: 'Bo' }, 'change Name "Bo"'],
    ['press', 'textbox:Name', { value: 'Enter' }, 'activate Name'],
    ['clear', 'textbox:Name', {}, 'change Name ""'],
    ['click', 'text:Pad', { modifiers: ['Shift'], position: { x: 3, y: 3 } }, press('left', 1, true)],
    ['check', 'checkbox:Remember me', {}, 'change Remember me true'],
    ['uncheck', 'checkbox:Remember me', {}, 'change Remember me false'],
    ['set_checked', 'button:Bold', { checked: true }, 'change Bold true'],
    ['select', 'listitem:Cherry', {}, 'change Fruit "Cherry"'],
    ['select_option', 'combobox:Colour', { value: 'Blue' }, 'change Colour "Blue"'],
    ['select_option', 'combobox:Colour', { values: ['Green'], input: 'physical' }, 'change Colour "Green"'],
    ['expand', 'treeitem:Documents', {}, 'expand Folders "Documents"'],
    ['collapse', 'treeitem:Documents', {}, 'collapse Folders "Documents"'],
    ['drag_to', 'text:Drag me', { to: 'text:Drop here' }, 'drop Drop here'],
    ['focus', 'textbox:Code', {}, ''],
    ['press', undefined, { value: 'q' }, 'change Code "Q"'],
    ['right_click', 'text:Pad', {}, press('right', 1)],
    ['select_menu', undefined, { values: ['Paste'] }, 'click Paste'],
    ['select_menu', undefined, { target: 'File > Save As' }, 'click Save As'],
    ['choose_file', undefined, { target: 'a b.txt' }, `save File ${JSON.stringify(file)}`],
  ];
  const heard = () => app.output().stdout.split('\n').length;

  for (const [action, selector, more, line] of ACTIONS) {
    const target = selector && (await tools.call('find', { selector })).matches[0].ref;
    const before = heard();
    await tools.call('act', { action, target, ...more, allow_focus: true });
    if (line) await expect.poll(heard, action).toBeGreaterThan(before);
    if (line)
      await expectLatest(
        app,
        line
          .split(' ')
          .slice(1)
          .join(' ')
          .replace(/ ["{tf].*/, ''),
      ).toBe(line);
  }

  await tools.call('act', { action: 'scroll_into_view', target: 'button:Item 40', allow_focus: true });
  await expect(app.locator('button:Item 40')).toBeInViewport();
  await tools.call('act', { action: 'scroll', target: 'table:People', dy: 10 });
  await expect(app.locator('table:People').cell(0, 0)).not.toBeInViewport();
});

test('a field that the action does not take is refused, and no message repeats a value', async ({ tools }) => {
  for (const [input, message] of [
    [{ action: 'click', target: 'button', value: 'secret' }, /^click takes no value/],
    [{ action: 'fill', target: 'textbox' }, /^fill needs value$/],
    [{ action: 'fill', value: 'secret' }, /^fill needs target$/],
    [{ action: 'fill', target: 'textbox', value: ['secret'] }, /^value: expected string, received array$/],
    [{ action: 'press', value: 'my secret words' }, /^unknown key\. To type text, use the action type\.$/],
    [{ action: 'clik' }, /Did you mean "click"\?$/],
  ]) {
    const error = await tools.refusal('act', input);
    expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringMatching(message) });
    expect(JSON.stringify(error)).not.toContain('secret');
  }
});

test('force lets a locking key combination through', async ({ app, tools }) => {
  // On the test's private desktop nothing is bound to it.
  const input = { action: 'press', target: 'textbox:Name', value: 'Control+Alt+L', allow_focus: true };
  expect(await tools.refusal('act', input)).toMatchObject({ suggestion: expect.stringContaining('--force') });
  expect(await tools.call('act', { ...input, force: true })).toMatchObject({ delivery: 'physical' });
  expect(account(app)).toEqual([]);
});

test('verify says when nothing changed, and when the app has ended', async ({ app: _, tools }) => {
  expect(await tools.call('act', { action: 'click', target: 'button:Reset', verify: true })).toMatchObject({
    changes: [],
  });
  expect((await tools.call('act', { action: 'select_menu', target: 'File > Quit', verify: true })).changes).toEqual([
    { kind: 'removed', target: expect.stringMatching(/^application:python/) },
  ]);
});

test('query reads one property or state, and never a password', async ({ app, tools }) => {
  await app.locator('textbox:Password').fill('hunter2');
  for (const [target, property, value] of [
    ['textbox:Serial', 'value', 'SN-1'],
    ['textbox:Serial', 'readonly', true],
    ['textbox:Serial', 'editable', false],
    ['textbox:Name', 'placeholder', 'Your name'],
    ['textbox:Name', 'description', 'Who orders'],
    ['button:Archive', 'enabled', false],
    ['button:Archive', 'diagnosis', expect.objectContaining({ usable: false })],
    ['button:Submit', 'bounds', await app.locator('button:Submit').boundingBox()],
    ['button:Submit', 'actions', expect.arrayContaining(['invoke'])],
    ['button:Item 40', 'offscreen', true],
    ['button:Nothing', 'visible', false],
    ['button:Remove', 'count', 2],
    ['radio:Small', 'checked', true],
    ['slider:Volume', 'range', { min: 0, max: 100, now: 20 }],
    ['table:People', 'row_count', 200],
    ['table:People >> cell=150,0', 'text', 'Person 150'],
  ])
    expect(await tools.call('query', { target, property }), property).toEqual({ property, value });

  expect(await tools.refusal('query', { target: 'textbox:Password' })).toMatchObject({ code: 'NOT_SUPPORTED' });
  expect(JSON.stringify(await tools.call('find', { selector: 'textbox' }))).not.toContain('hunter2');
});

test('find counts past its limit, looks inside a ref, and says when a table may hold more', async ({
  desktop,
  tools,
}) => {
  await desktop.launch(forms[0].launch('--rows', '5000'));
  const [{ ref: within }] = (await tools.call('find', { selector: 'group:Shipping' })).matches;

  expect(await tools.call('find', { selector: 'button:/^Item/', limit: 1 })).toMatchObject({
    matches: [{ name: 'Item 1', bounds: { width: expect.any(Number) } }],
    count: 40,
    complete: true,
  });
  expect(await tools.call('find', { selector: 'button', within })).toMatchObject({ count: 1 });
  expect(await tools.call('find', { selector: 'button:None' })).toEqual({ matches: [], count: 0, complete: true });
  expect(await tools.call('find', { selector: 'table:People >> cell:Person 2' })).toMatchObject({ complete: false });
});

test('wait refuses a state that the element cannot have', { tag: '@core' }, async ({ desktop, tools }) => {
  await desktop.launch(forms[0].launch());

  for (const state of ['unchecked', 'selected', 'collapsed']) {
    const refusal = await tools.refusal('wait', { for: 'element', target: 'textbox:Name', state });
    expect(refusal, state).toMatchObject({ code: 'NOT_SUPPORTED' });
  }
});

for (const form of forms) {
  test(`wait sees menus open and close (${form.name})`, tagOf(form), async ({ desktop, tools }) => {
    const app = await desktop.launch(form.launch());
    const briefly = { for: 'menu', timeout: 500 };
    expect(await tools.refusal('wait', { ...briefly, state: 'open' })).toMatchObject({ code: 'TIMEOUT' });

    await app.locator('menuitem:File').click();
    expect(await tools.call('wait', { for: 'menu', target: 'File', state: 'open' })).toEqual({ open: true });
    expect(await tools.refusal('wait', { ...briefly, target: 'View' })).toMatchObject({ code: 'TIMEOUT' });
    expect(await tools.refusal('wait', { ...briefly, state: 'closed' })).toMatchObject({ code: 'TIMEOUT' });
    await tools.call('act', { action: 'press', value: 'Escape', allow_focus: true });
    expect(await tools.call('wait', { for: 'menu', state: 'closed' })).toEqual({ open: false });

    await app.locator('text:Pad').click({ button: 'right' });
    expect(await tools.call('wait', { for: 'menu' })).toEqual({ open: true });
  });
}

test('wait sees an app start, a text change and a window close', async ({ desktop, tools }) => {
  const starting = tools.call('wait', { for: 'element', target: 'button:Submit', timeout: 30_000 });
  const app = await desktop.launch(forms[0].launch('--splash'));
  await starting;

  await tools.call('act', { action: 'click', target: 'button:Submit' });
  await tools.call('wait', { for: 'text', target: 'Ready', state: 'hidden' });
  expect(await tools.refusal('wait', { for: 'window', target: 'Ordr', timeout: 200 })).toMatchObject({
    code: 'TIMEOUT',
    message: expect.stringContaining('"Order form"'),
  });
  await tools.call('act', { action: 'click', target: 'button:Crash' });
  expect(await tools.call('wait', { for: 'window', app: app.pid, state: 'closed' })).toEqual({ window: null });
  expect(await tools.refusal('wait', { for: 'text', target: 'x', state: 'hidden', app: app.pid })).toMatchObject({
    code: 'APP_EXITED',
  });
});

test('wait sees a notification', async ({ desktop, tools }) => {
  await tools.call('apps');
  await notifySend(desktop, '--app-name=Mail', 'Other', 'news');
  const waiting = tools.call('wait', { for: 'notification', target: 'from ada', app: 'mail' });
  await notifySend(desktop, '--app-name=Mail', 'Héllo', 'from Ada');

  expect((await waiting).notification).toMatchObject({ app: 'Mail', title: 'Héllo', body: 'from Ada' });
  expect(await tools.refusal('wait', { for: 'notification', target: 'none', timeout: 200 })).toMatchObject({
    message: expect.stringContaining('Mail: "Other" "news"'),
  });
});

test('an app without a tree is driven by the text in its pixels', async ({ desktop, tools }) => {
  const app = await desktop.launch(till());
  await tools.call('act', { action: 'click', target: 'ocr=Add tea', allow_focus: true, timeout: 30_000 });
  await tools.call('wait', { for: 'element', target: 'ocr=Total: 2', timeout: 30_000 });
  await expectAccount(app).toEqual(['click Add tea']);
});

test('a screenshot says how it was scaled, and the command writes a file', async ({ app: _, tools, start }) => {
  const screen = { x: 0, y: 0, width: 1920, height: 1080 };
  expect(await tools.call('screenshot', { output: 'metadata' })).toEqual({
    ...{ width: 1920, height: 1080, bounds: screen },
    ...{ scale: 1, scaled_down: false, bytes: expect.any(Number) },
  });
  expect(await tools.call('screenshot')).toMatchObject({
    width: 1568,
    height: 882,
    scale: 1568 / 1920,
    scaled_down: true,
  });
  expect(await tools.refusal('screenshot', { path: 'notes.txt' })).toMatchObject({ code: 'INVALID_ARGUMENT' });

  const { stdout } = await paneproof(['screenshot', '--max-size', '960'], start);
  const [, file] = /^Wrote (.*\.png): 960×540, scaled down from 1920×1080/.exec(stdout) ?? [];
  const printed = await paneproof(['screenshot', 'button:Archive', '--output', 'base64'], start);
  for (const png of [await readFile(file), Buffer.from(printed.stdout, 'base64')])
    expect(png.toString('latin1', 1, 4)).toBe('PNG');
});

test("a checkpoint puts back the files that it names, and is its agent's alone", async ({ app: _, tools, start }) => {
  const file = test.info().outputPath('settings', 'a.ini');
  await writeFiles(start.cwd, { 'settings/a.ini': 'old' });
  await tools.call('checkpoint', { action: 'save', files: ['settings'], agent_id: 'a' });
  await writeFile(file, 'new');

  expect(await tools.refusal('checkpoint', { action: 'restore' })).toMatchObject({ code: 'INVALID_ARGUMENT' });
  expect(await tools.call('clipboard', { action: 'write', value: 'x', agent_id: 'a' })).toMatchObject({
    restore_due: true,
  });
  await tools.call('checkpoint', { action: 'restore', agent_id: 'a' });
  expect([await readFile(file, 'utf8'), await tools.call('clipboard', { action: 'read' })]).toEqual([
    'old',
    { text: '' },
  ]);
  await tools.call('checkpoint', { action: 'drop', agent_id: 'a' });
  expect(await tools.call('clipboard', { action: 'clear', agent_id: 'a' })).toEqual({ length: 0 });
});

test("a folder with another's trace.jsonl is refused before anything is done", async ({ app, tools, start }) => {
  await writeFiles(start.cwd, { 'trace.jsonl': '{"mine":true}\n' });

  expect(await tools.refusal('act', { action: 'click', target: 'button:Submit', trace: '.' })).toMatchObject({
    code: 'INVALID_FILE',
  });
  expect([await readFile(test.info().outputPath('trace.jsonl'), 'utf8'), account(app)]).toEqual([
    '{"mine":true}\n',
    [],
  ]);
});

test('what was meant for a launched app that has crashed goes to no other', async ({ app, tools }) => {
  await tools.call('window', { action: 'launch', ...forms[0].launch(), allow_focus: true });
  await tools.call('act', { action: 'click', target: 'button:Crash' });
  await expect.poll(async () => (await tools.call('apps')).apps).toMatchObject([{ pid: app.pid }]);

  expect(await tools.refusal('act', { action: 'click', target: 'button:Submit' })).toMatchObject({
    code: 'APP_EXITED',
    message: expect.stringMatching(/exited with status 3.*boom/s),
  });
  expect(account(app)).toEqual([]);
});

test('a trace shows nothing of apps that its commands were not about', async ({ app, desktop, tools }) => {
  await desktop.launch({ command: 'galculator' });
  await tools.call('apps', { trace: 'trace' });
  await tools.call('act', { action: 'click', target: 'button:Submit', app: app.pid, verify: true, trace: 'trace' });
  await tools.call('clipboard', { action: 'clear', trace: 'trace' });

  expect(await filesHolding(test.info().outputPath('trace'), 'Order form')).not.toEqual([]);
  expect(await filesHolding(test.info().outputPath('trace'), 'galculator')).toEqual([]);
});
