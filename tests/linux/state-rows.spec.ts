/** A restore does not vouch for a row that was changed out of the state's view. */
import { expect, failureOf, test } from '../conformance/suite.ts';
import { gtk3App, gtk4App, linesOf, qtApp } from '../inline-apps.ts';

const orders = (rows: number, more = '') =>
  qtApp(`table = add(QTableWidget(${rows}, 2), 'Orders')
for row in range(${rows}):
  table.setItem(row, 0, QTableWidgetItem(f'Order {row}'))
  table.setItem(row, 1, QTableWidgetItem('Paid'))
  table.item(row, 1).setCheckState(Qt.CheckState.Unchecked)
table.itemSelectionChanged.connect(lambda: print([[each.row(), each.column()] for each in table.selectedIndexes()]))
add(QPushButton('Cancel one')).clicked.connect(lambda: table.item(90, 0).setText('Cancelled'))
${more}`);
const BY_ROWS = 'table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows); table.selectRow(0)';

for (const rows of [200, 5000]) {
  test(`a change to a row out of view fails the restore, among ${rows} rows`, async ({ desktop }) => {
    test.slow();
    const app = await desktop.launch(orders(rows, BY_ROWS));
    const table = app.locator('table:Orders');
    const changes = {
      'row 40': () => table.cell(40, 0).fill('Changed'),
      'row 50': () => table.cell(50, 1).click({ position: { x: 10, y: 14 } }),
      'row 60': () => table.cell(60, 1).press('Space'),
      'row 70': async () => {
        await table.cell(70, 0).click();
        await desktop.keyboard.type('X\n');
      },
    };

    await app.guard(() => table.cell(30, 0).click());
    expect(linesOf(app).at(-1)).toBe('[[0, 0], [0, 1]]');
    for (const [row, change] of Object.entries(changes)) {
      expect(await failureOf(app.guard(change))).toMatchObject({
        code: 'RESTORE_FAILED',
        message: expect.stringMatching(`1 change is left:\n +~ table:Orders ${row}\n`),
      });
    }
  });
}

test('a row that the app has changed out of view fails the restore', async ({ desktop }) => {
  const app = await desktop.launch(orders(200));

  const failure = await failureOf(app.guard(() => app.locator('button:Cancel one').click()));

  expect(failure.message).toContain('table:Orders row 90\n      it has changed');
});

test('after an action, a restore does not vouch for rows that are too many to read', async ({ desktop }) => {
  const app = await desktop.launch(orders(5000, `add(QLineEdit(), 'Note'), add(QCheckBox('Rush'))`));
  const cancel = () => app.locator('button:Cancel one').click();

  await app.locator('textbox:Note').focus();
  await app.guard(() => app.locator('textbox:Note').click());
  const state = await app.captureState();
  await cancel();

  expect(await app.diffState(state)).toContainEqual({
    kind: 'changed',
    target: 'table:Orders',
    property: 'unread rows',
  });
  expect((await failureOf(app.restoreState(state))).message).toContain('add "table:Orders >> *" to the option');
  expect((await failureOf(app.guard(() => desktop.keyboard.press('F5')))).message).toContain('unread rows');
  expect((await failureOf(app.guard(() => app.locator('checkbox:Rush').check()))).message).toContain('unread rows');
  await app.guard(cancel, { ignore: ['table:Orders >> *'] });
});

const ON_ANOTHER_TAB = {
  Qt: orders(
    200,
    `tabs = add(QTabWidget()); tabs.addTab(QLabel('Start'), 'Start'); tabs.addTab(table, 'Orders'); add(QPushButton('Nothing'))`,
  ),
  'GTK 3': gtk3App(`store = Gtk.ListStore(str, str)
for row in range(200): store.append([f'Order {row}', 'Paid'])
view, tabs = Gtk.TreeView(model=store), add(Gtk.Notebook())
view.get_accessible().set_name('Orders')
for column in range(2): view.append_column(Gtk.TreeViewColumn('Column', Gtk.CellRendererText(), text=column))
tabs.append_page(Gtk.Label(label='Start'), Gtk.Label(label='Start'))
tabs.append_page(Gtk.ScrolledWindow(child=view, min_content_height=200), Gtk.Label(label='Orders'))
add(Gtk.Button(label='Cancel one')).connect('clicked', lambda _: store.set_value(store.get_iter(90), 0, 'Cancelled'))
add(Gtk.Button(label='Nothing'))`),
};

for (const [toolkit, form] of Object.entries(ON_ANOTHER_TAB)) {
  test(`${toolkit}: the rows of a table on another tab are compared`, async ({ desktop }) => {
    const app = await desktop.launch(form);

    await app.guard(() => app.locator('button:Nothing').click());
    await app.guard(() => app.locator('tab:Orders').click());
    const failure = await failureOf(app.guard(() => app.locator('button:Cancel one').click()));

    expect(failure.message).toMatch(/1 change is left:\n.* row 90\n +it has changed/);
  });
}

test('a restore does not vouch for a cell that was selected alone among rows that are too many to read', async ({
  desktop,
}) => {
  const app = await desktop.launch(orders(5000));
  const table = app.locator('table:Orders');

  for (const ignore of [[], ['table:Orders >> *']]) {
    const failure = await failureOf(app.guard(() => table.cell(4000 + ignore.length, 0).click(), { ignore }));
    expect(failure.message).toContain(`row ${4000 + ignore.length}\n      it was acted on`);
  }
});

test('a restore fails where a table has been scrolled whose place was hidden at the capture', async ({ desktop }) => {
  const app = await desktop.launch(ON_ANOTHER_TAB.Qt);

  const failure = await failureOf(
    app.guard(async () => {
      await app.locator('tab:Orders').click();
      await app.locator('table:Orders').cell(170, 0).scrollIntoViewIfNeeded();
    }),
  );

  expect(failure.message).toMatch(/topRow.*\n +it was hidden at the capture/);
});

for (const rows of [100, 200]) {
  test(`ignore leaves out a row that has changed in view, and no other, among ${rows} rows`, async ({ desktop }) => {
    const more = `add(QPushButton('Mark')).clicked.connect(lambda: table.item(1, 0).setText(table.item(1, 0).text() + '!'))`;
    const app = await desktop.launch(orders(rows, more));
    const click = (name) => () => app.locator(`button:${name}`).click();
    await app.locator('button:Mark').focus();
    const ignore = ['table:Orders >> cell:/^Order 1!*$/'];

    await app.guard(click('Mark'), { ignore });
    await app.guard(click('Mark'), { ignore: ['table:Orders >> *'] });
    expect(await failureOf(app.guard(click('Mark')))).toMatchObject({ code: 'RESTORE_FAILED' });
    expect(await failureOf(app.guard(click('Cancel one'), { ignore }))).toMatchObject({ code: 'RESTORE_FAILED' });
  });
}

test('a selected cell is put back, and not its row', async ({ desktop }) => {
  const app = await desktop.launch(orders(200));
  const table = app.locator('table:Orders');

  await app.guard(() => table.cell(150, 0).click());
  expect(linesOf(app).at(-1)).toBe('[]');

  await table.cell(1, 0).select();
  await app.guard(() => table.cell(150, 0).click());
  expect(linesOf(app).at(-1)).toBe('[[1, 0]]');
});

test('a choice of a row fails the restore where the selection cannot be read', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk4App(`factory = Gtk.SignalListItemFactory()
factory.connect('bind', lambda _, item: item.set_child(Gtk.Label(label=item.get_item().get_string())))
model = Gtk.MultiSelection.new(Gtk.StringList.new([f'Order {row}' for row in range(5000)]))
add(Gtk.ScrolledWindow(child=Gtk.ListView(model=model, factory=factory), min_content_height=200))`),
  );
  const state = await app.captureState();

  await app.locator('list').cell(40, 0).click();

  expect((await failureOf(app.restoreState(state))).message).toContain('it was acted on');
});
