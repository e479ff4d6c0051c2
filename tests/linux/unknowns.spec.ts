/** What has not been read, or cannot be, is unknown. No assertion passes on it. */
import { expect, failureOf, messageOf, test } from '../conformance/suite.ts';
import { gtk3App, gtk4App, linesOf, openPage, qtApp } from '../inline-apps.ts';

const briefly = { timeout: 3000 };

/** Row 150 of its table says FAILED. */
const JOBS = {
  'GTK 3': (rows: number) =>
    gtk3App(`add(Gtk.Label(label='Ready'))
store = Gtk.ListStore(str, str)
for i in range(${rows}): store.append([f'Job {i}', 'FAILED' if i == 150 else 'ok'])
view = Gtk.TreeView(model=store)
for i, name in enumerate(['Name', 'State']): view.append_column(Gtk.TreeViewColumn(name, Gtk.CellRendererText(), text=i))
add(Gtk.ScrolledWindow(min_content_height=150)).add(view)`),
  Qt: (rows: number) =>
    qtApp(`add(QLabel('Ready'))
table = add(QTableWidget(${rows}, 2))
for i in range(${rows}):
  for j, text in enumerate([f'Job {i}', 'FAILED' if i == 150 else 'ok']): table.setItem(i, j, QTableWidgetItem(text))`),
};

const absencesIn = (app, text: string) => [
  () => expect(app.locator(`cell:${text}`)).toHaveCount(0, briefly),
  () => expect(app.getByText(text)).toBeHidden(briefly),
  () => expect(app.window()).not.toContainText(text, briefly),
  () => expect(app.locator('table').filter({ hasText: text })).toHaveCount(0, briefly),
  () => expect(app.locator('table').filter({ has: app.locator(`cell:${text}`) })).toHaveCount(0, briefly),
  () => expect(app.locator('table').filter({ hasNotText: text })).toBeVisible(briefly),
  () => expect(app.locator('table').filter({ hasNot: app.getByText(text) })).toBeVisible(briefly),
];

for (const [toolkit, jobs] of Object.entries(JOBS)) {
  test(`rows that are out of view are read before anything counts as absent (${toolkit})`, async ({ desktop }) => {
    const app = await desktop.launch(jobs(160));

    for (const absent of absencesIn(app, 'FAILED')) expect(await messageOf(absent())).toContain('() failed');
    for (const absent of absencesIn(app, 'LOST')) await absent();

    expect(await app.getByText('FAILED').isVisible()).toBe(true);
    await expect(app.locator('cell:FAILED')).toBeVisible();
    await expect(app.window()).toContainText('FAILED');
    await expect(app.locator('row').last()).toHaveText('Job 159 ok');
    const snapshot = expect(app.window()).not.toMatchAriaSnapshot('- cell "FAILED"');
    expect(await messageOf(snapshot)).toContain('the others may fit the snapshot');
  });

  test(`beside too many rows, only what they could hold is refused (${toolkit})`, async ({ desktop }) => {
    const app = await desktop.launch(jobs(2500));

    for (const absent of absencesIn(app, 'FAILED')) expect(await messageOf(absent())).toContain('has 2500 rows');
    expect(await failureOf(app.getByText('FAILED').waitFor(briefly))).toMatchObject({ code: 'LIMIT_EXCEEDED' });
    expect(await failureOf(app.window().textContent())).toMatchObject({ code: 'LIMIT_EXCEEDED' });

    for (const selector of ['dialog', 'button:Retry', 'listitem', '#spinner', 'text:Saving'])
      await expect(app.locator(selector)).toBeHidden();
    await expect(app.window()).toContainText('Ready');
    await expect(app.window().filter({ hasText: 'Ready' })).toHaveCount(1);
  });
}

const jobsPage = (length: number) => {
  const rows = Array.from({ length }, (_, i) => `<tr><td>Job ${i}<td>${i === 150 ? '<button>Retry</button>' : 'ok'}`);
  return `<nav>Jobs</nav><table><tr><th>Name<th>State${rows.join('')}</table>`;
};

test('a control is not absent from a table that is too long to read', async ({ desktop }) => {
  const app = await openPage(desktop, jobsPage(2100));
  await expect(app.locator('cell:Job 0')).toBeVisible({ timeout: 20_000 });

  expect(await messageOf(expect(app.locator('button:Retry')).toBeHidden())).toContain('has 2100 rows');
  await expect(app.locator('navigation >> button:Retry')).toBeHidden();
});

test("a control in a far row of a page's table is found", async ({ desktop }) => {
  const app = await openPage(desktop, jobsPage(200));
  await expect(app.locator('cell:Job 0')).toBeVisible();

  expect(await app.locator('button:Retry').count()).toBe(1);
  expect(await app.locator('button:Cancel').count()).toBe(0);
});

test('a text past the columns that are read is not absent', async ({ desktop }) => {
  const app = await desktop.launch(qtApp("add(QTableWidget(2, 100)).setItem(1, 90, QTableWidgetItem('FAILED'))"));

  expect(await failureOf(app.locator('table >> cell:FAILED').count())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  await expect(app.locator('table').cell(1, 90)).toHaveText('FAILED');
});

test('beside a window without a tree, an absence waits for that to close', async ({ desktop }) => {
  const { command, args } = gtk3App("window.set_title('Painted'); add(Gtk.Label(label='Error'))");
  const start = `subprocess.Popen(${JSON.stringify([command, ...args])}, env={**os.environ, 'NO_AT_BRIDGE': '1'})`;
  const app = await desktop.launch(gtk3App(`import subprocess; ${start}; add(Gtk.Label(label='Ready'))`));
  for (const title of ['Test', 'Painted']) await expect(app.window(title)).toBeVisible();

  expect(await failureOf(app.getByText('Error').isVisible({ timeout: 1000 }))).toMatchObject({
    code: 'NOT_SUPPORTED',
    message: expect.stringContaining('"Painted" has no accessibility tree'),
  });
  await expect(app.window('Test').getByText('Error')).toBeHidden();
  expect(await messageOf(expect(app.window('Painted')).toBeEmpty(briefly))).toContain('has no accessibility tree');

  await Promise.all([expect(app.getByText('Error')).toBeHidden(), app.window('Painted').close()]);
});

test('an item that shows a text twice has it twice in its name', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`row = Gtk.Box()
for text in ['Qty', '5', '5']: row.add(Gtk.Label(label=text))
add(Gtk.ListBox()).add(row)`),
  );

  await expect(app.locator('listitem')).toHaveAccessibleName('Qty 5 5');
});

test('an element without a place is neither in the viewport nor outside it', async ({ desktop }) => {
  const app = await desktop.launch(qtApp("add(QLabel('Ready')); QPushButton('Dot', window).setGeometry(5, 5, 0, 0)"));
  const dot = app.locator('button:Dot');
  expect(await dot.boundingBox()).toBeNull();

  for (const assertion of [expect(dot), expect(dot).not])
    expect(await messageOf(assertion.toBeInViewport({ timeout: 500 }))).toContain('Received: no place on screen');
});

test('a matcher refuses an option that it would ignore', async ({ desktop }) => {
  const app = await desktop.launch(gtk3App("add(Gtk.CheckButton(label='Gift', sensitive=False))"));
  const box = expect(app.locator('checkbox'));

  expect(await messageOf(box.toBeDisabled({ enabled: true }))).toContain('unknown option "enabled"');
  expect(await messageOf(box.not.toBeHidden({ visible: true }))).toContain('unknown option "visible"');
  expect(await messageOf(box.not.toBeFocused({ focused: false }))).toContain('unknown option "focused"');
  const both = async () => box.not.toBeChecked({ checked: false, indeterminate: true });
  expect(await messageOf(both())).toContain('checked or indeterminate, not both');
});

test('a matcher that could not fail is refused', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`add(QCheckBox('Sync', checked=True))
add(QLabel('Ready'))
tree = add(QTreeWidget())
tree.addTopLevelItems([QTreeWidgetItem([f'Item {i}']) for i in range(400)])`),
  );
  const [box, tree] = [app.locator('checkbox:Sync'), app.locator('tree')];

  expect(await messageOf(expect(box).not.toBeSelected())).toContain('Use toBeChecked()');
  expect(await messageOf(expect(box).not.toBeExpanded())).toContain('says whether it is expanded');
  expect(await messageOf(expect(app.locator('text:Ready')).not.toBeEditable())).toContain('is not a field');
  expect(await messageOf(expect(box).toMatchAriaSnapshot('[]'))).toContain('lists no element');
  expect(await messageOf(expect(box.cell(0, 0)).toBeHidden())).toContain('is not a table, tree or list');
  await expect(tree.cell(1, 0)).toHaveText('Item 1');
  await expect(tree.cell(390, 0)).toHaveText('Item 390');
  await expect(tree.cell(400, 0)).toBeHidden();
});

test("getByRole's false states find what Playwright's do", async ({ desktop, page }) => {
  const html = `<button>Plain</button><button aria-expanded=false>Closed</button><button aria-expanded=true>Open</button>
    <button aria-pressed=mixed>Half</button><button aria-pressed=true>Down</button>
    ${['true', 'false', 'mixed'].map((state) => `<div role=checkbox aria-checked=${state}>${state}</div>`).join('')}`;
  await page.setContent(html);
  const app = await openPage(desktop, html);
  await expect(app.locator('button:Plain')).toBeVisible();

  for (const [role, state] of [
    ['button', 'expanded'],
    ['button', 'pressed'],
    ['checkbox', 'checked'],
  ] as const)
    for (const options of [{ [state]: true }, { [state]: false }])
      await expect(app.locator('document').getByRole(role, options)).toHaveText(
        await page.getByRole(role, options).allTextContents(),
      );
  expect(() => app.getByRole('button', { checked: false })).toThrow('a button is never checked');
});

test('a cover is seen among many siblings', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`board = add(QWidget(minimumSize=QSize(600, 400)))
for i in range(300):
  button = QPushButton(f'Seat {i}', board, geometry=QRect(i % 20 * 30, i // 20 * 25, 30, 25))
  button.clicked.connect(lambda _, i=i: print(i))
QPushButton('Sold out', board, geometry=QRect(0, 0, 60, 25)).clicked.connect(lambda: print('cover'))`),
  );

  expect(await messageOf(app.locator('button:Seat 1').click(briefly))).toContain('Sold out');
  await app.locator('button:Seat 2').click();
  await expect.poll(() => linesOf(app)).toEqual(['2']);
});

test('the first row of a GTK 4 list keeps its text once it has scrolled away', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk4App(`factory = Gtk.SignalListItemFactory()
factory.connect('bind', lambda _, row: row.set_child(Gtk.Label(label=row.get_item().get_string())))
model = Gtk.SingleSelection(model=Gtk.StringList.new([f'Job {i}' for i in range(100)]))
add(Gtk.ScrolledWindow(min_content_height=100, child=Gtk.ListView(model=model, factory=factory)))`),
  );

  await app.locator('listitem:Job 40').click();

  expect(await app.locator('listitem:Job 0').count()).toBe(1);
});
