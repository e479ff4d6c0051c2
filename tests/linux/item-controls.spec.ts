/** The check boxes, fields and drop-down lists of a table's cells and a tree's items. */
import { expect, failureOf, messageOf, test } from '../conformance/suite.ts';
import { gtk3App, linesOf, qtApp, swingApp } from '../inline-apps.ts';

const gtkUnits = (hasEntry: string) =>
  gtk3App(`units, store = Gtk.ListStore(str), Gtk.ListStore(str, str)
for unit in ['Box', 'Crate', 'Pallet', 'Parcel']: units.append([unit])
for name in ['Nails', 'Screws']: store.append([name, 'Box'])
table = add(Gtk.TreeView(model=store))
def edited(_, row, text):
  if store[row][1] != text: print(row, text)
  store[row][1] = text
choice = Gtk.CellRendererCombo(model=units, text_column=0, editable=True, has_entry=${hasEntry})
choice.connect('edited', edited)
table.append_column(Gtk.TreeViewColumn('Item', Gtk.CellRendererText(editable=True), text=0))
table.append_column(Gtk.TreeViewColumn('Unit', choice, text=1))
window.set_default_size(400, 250)`);

const UNITS = {
  Qt: qtApp(`class Choice(QStyledItemDelegate):
  def createEditor(self, parent, option, index):
    box = QComboBox(parent)
    box.addItems(['Box', 'Crate', 'Pallet', 'Parcel'])
    return box
table, choice = add(QTableWidget(2, 2)), Choice()
table.setHorizontalHeaderLabels(['Item', 'Unit'])
table.setItemDelegateForColumn(1, choice)
for row, name in enumerate(['Nails', 'Screws']):
  for column, text in enumerate([name, 'Box']): table.setItem(row, column, QTableWidgetItem(text))
table.itemChanged.connect(lambda item: print(item.row(), item.text()))`),
  'GTK 3': gtkUnits('False'),
  'Swing @toolkits':
    swingApp(`JTable table = new JTable(new DefaultTableModel(new Object[][] {{"Nails", "Box"}, {"Screws", "Box"}}, new Object[] {"Item", "Unit"}) {
  public void setValueAt(Object value, int row, int column) {
    if (!value.equals(getValueAt(row, column))) print(row + " " + value);
    super.setValueAt(value, row, column);
  }
});
table.getColumn("Unit").setCellEditor(new DefaultCellEditor(new JComboBox<>(new String[] {"Box", "Crate", "Pallet", "Parcel"})));
add(new JScrollPane(table));`),
};

for (const [toolkit, options] of Object.entries(UNITS)) {
  test(`a cell's drop-down list takes an option, and only one that it has, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);
    const table = app.locator('table');

    expect(await table.cell(1, 'Unit').selectOption('Pallet')).toEqual(['Pallet']);
    const missing = await messageOf(table.cell(0, 'Unit').fill('Carton', { timeout: 4000 }));
    await table.cell(0, 'Unit').fill('Parcel');

    expect(missing).toContain('The options: "Box", "Crate", "Pallet", "Parcel"');
    await expect.poll(() => linesOf(app)).toEqual(['1 Pallet', '0 Parcel']);
  });

  test(`a cell's open editor is in the tree, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);
    const cell = app.locator('table').cell(0, 'Item');

    await cell.click();
    await (toolkit === 'GTK 3' ? cell.click() : app.window().press('F2'));
    await expect(app.locator('textbox')).toHaveValue('Nails');
    await app.window().press('Escape');

    await expect(app.locator('textbox')).toBeHidden();
  });
}

test('a GTK 3 cell with both a field and a list takes an option or a text', async ({ desktop }) => {
  const app = await desktop.launch(gtkUnits('True'));

  await app.locator('table').cell(1, 'Unit').selectOption({ index: 2 });
  await app.locator('table').cell(0, 'Unit').fill('Carton');

  await expect.poll(() => linesOf(app)).toEqual(['1 Pallet', '0 Carton']);
});

test('selectOption leaves a cell without a list as it was', async ({ desktop }) => {
  const app = await desktop.launch(UNITS.Qt);

  expect(await messageOf(app.locator('cell:Nails').selectOption('Box', { timeout: 4000 }))).toContain('has no list');

  await expect(app.locator('textbox')).toBeHidden();
  expect(linesOf(app)).toEqual([]);
});

const qtParts = (direction: string) =>
  qtApp(`app.setLayoutDirection(Qt.LayoutDirection.${direction})
tree = add(QTreeWidget(headerHidden=True))
extras = QTreeWidgetItem(tree, ['Extras'])
for item in [extras, QTreeWidgetItem(tree, ['Core']), QTreeWidgetItem(extras, ['Icons'])]: item.setCheckState(0, Qt.CheckState.Unchecked)
tree.itemChanged.connect(lambda item: print(item.text(0), item.checkState(0) == Qt.CheckState.Checked))`);

const PARTS = {
  Qt: qtParts('LeftToRight'),
  'Qt from right to left @toolkits': qtParts('RightToLeft'),
  'GTK 3':
    gtk3App(`store, column, tick, text = Gtk.TreeStore(bool, str), Gtk.TreeViewColumn(), Gtk.CellRendererToggle(), Gtk.CellRendererText()
store.append(store.append(None, [False, 'Extras']), [False, 'Icons'])
store.append(None, [False, 'Core'])
for cell, name, at in [(tick, 'active', 0), (text, 'text', 1)]:
  column.pack_start(cell, False)
  column.add_attribute(cell, name, at)
def toggled(_, path):
  store[path][0] = not store[path][0]
  print(store[path][1], store[path][0])
tick.connect('toggled', toggled)
add(Gtk.TreeView(model=store, headers_visible=False, vexpand=True)).append_column(column)
window.set_default_size(300, 200)`),
};

for (const [toolkit, options] of Object.entries(PARTS)) {
  test(`a tree's items are checked, counted and unchecked, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);

    await app.locator('treeitem:Core').check();
    await app.locator('treeitem:Extras').expand();
    await app.locator('treeitem:Icons').check();
    await expect(app.getByRole('treeitem', { checked: true })).toHaveText(['Icons', 'Core']);
    await app.locator('treeitem:Core').uncheck();

    await expect(app.locator('treeitem:Core')).not.toBeChecked();
    await expect.poll(() => linesOf(app)).toEqual(['Core True', 'Icons True', 'Core False']);
  });
}

test('what Qt does not tell of an item and its check box is refused', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`table = add(QTableWidget(1, 3))
for column, text in enumerate(['Plain', 'Some', 'Widget']): table.setItem(0, column, QTableWidgetItem(text))
table.item(0, 1).setCheckState(Qt.CheckState.PartiallyChecked)
table.setCellWidget(0, 2, QCheckBox(checked=True))
table.itemChanged.connect(lambda item: print(item.text()))
window.resize(500, 200)`),
  );

  expect(await messageOf(expect(app.locator('cell:Widget')).not.toBeChecked())).toContain('whether it has a check box');
  expect(await failureOf(app.locator('cell:Some').uncheck())).toMatchObject({ code: 'NOT_SUPPORTED' });
  expect(await messageOf(app.locator('cell:Plain').check())).toContain('is not an item with a check box');

  await expect(app.locator('cell:Plain')).toBeVisible();
  expect(linesOf(app)).toEqual([]);
});

test('a row is checked by its only check box, and one that has two is refused', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`def table(name, boxes):
  store = Gtk.ListStore(str, bool, bool)
  for row in [[name + ' 1', True, False], [name + ' 2', False, False]]: store.append(row)
  view = add(Gtk.TreeView(model=store), name)
  view.append_column(Gtk.TreeViewColumn('Name', Gtk.CellRendererText(), text=0))
  for column in range(1, boxes + 1):
    def toggled(_, row, column=column):
      store[row][column] = not store[row][column]
      print(store[row][0], store[row][column])
    box = Gtk.CellRendererToggle()
    box.connect('toggled', toggled)
    view.append_column(Gtk.TreeViewColumn('On', box, active=column))
table('Font', 1)
table('File', 2)
add(Gtk.ListBox()).add(Gtk.CheckButton(label='Milk'))`),
  );

  await app.locator('row:Font 1').uncheck();
  await app.locator('row:Font 2').check();
  await app.getByRole('listitem').check();

  await expect.poll(() => linesOf(app)).toEqual(['Font 1 False', 'Font 2 True']);
  await expect(app.locator('row:Font 1')).not.toBeChecked();
  await expect(app.locator('row:Font 2')).toBeChecked();
  await expect(app.locator('checkbox:Milk')).toBeChecked();
  await expect(app.locator('row:File 2').check()).rejects.toThrow('holds 2 check boxes');
});
