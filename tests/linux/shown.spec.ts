/** What a toolkit does not show, does not say or says twice. */
import { expect, failureOf, messageOf, test } from '../conformance/suite.ts';
import { gtk3App, gtk4App, linesOf, openPage, qtApp, swingApp } from '../inline-apps.ts';

for (const container of ['Box', 'Grid']) {
  test(`a GTK 3 button that has just been added to a ${container} counts at once`, async ({ desktop }) => {
    const app = await desktop.launch(
      gtk3App(`more, rows = add(Gtk.Button(label='Add')), add(Gtk.${container}(orientation='vertical'))
more.connect('clicked', lambda _: (rows.add(Gtk.Button(label='Delete', visible=True)), print('added')))`),
    );

    for (let count = 1; count <= 10; count++) {
      await app.locator('button:Add').click({ input: 'semantic' });
      expect(await app.locator('button:Delete').count()).toBe(count);
    }
  });
}

test('the rows, columns and tabs that Qt hides are hidden', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`for name, rows in [('Short', 3), ('Long', 250)]:
  table = add(QTableWidget(rows, 3), name)
  table.setHorizontalHeaderLabels(['A', 'B', 'C'])
  for i in range(rows):
    for j in range(3): table.setItem(i, j, QTableWidgetItem(f'{"ABC"[j]}{i}'))
  table.setRowHidden(1, True)
  table.setColumnHidden(1, True)
items = add(QListWidget())
items.addItems(['Kept', 'Filtered'])
items.setRowHidden(1, True)
tabs = add(QTabWidget())
for name in ['One', 'Two']: tabs.addTab(QWidget(), name)
tabs.setTabVisible(1, False)`),
  );

  await expect(app.locator('table:Short >> row')).toHaveText(['A C', 'A0 C0', 'A2 C2']);
  await expect(app.locator('table:Short').cell(1, 0)).toBeHidden();
  await expect(app.locator('table:Short >> cell[hidden]')).toHaveCount(5);
  await expect(app.locator('table:Long >> cell')).toHaveCount(249 * 2);
  await expect(app.locator('listitem')).toHaveText(['Kept']);
  await expect(app.locator('tab')).toHaveText(['One']);
});

test('a greyed Qt tab does not count as enabled, and is not opened', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`tabs = add(QTabWidget())
for name in ['One', 'Greyed', 'Three']: tabs.addTab(QWidget(), name)
tabs.setTabEnabled(1, False)
tabs.currentChanged.connect(print)`),
  );
  const greyed = app.locator('tab:Greyed');

  await expect(app.locator('tab:Three')).toBeEnabled();
  expect(await messageOf(expect(greyed).toBeEnabled())).toContain('whether it is disabled');
  expect(await failureOf(greyed.select({ timeout: 1000 }))).toMatchObject({ code: 'NO_EFFECT' });
  await app.locator('tab:Three').select();

  await expect.poll(() => linesOf(app)).toEqual(['2']);
});

test('Qt buttons that pass the focus on do not have it', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`add(QLineEdit(), 'Other')
field = add(QLineEdit(), 'Find')
for name in ['Next', 'Previous']: add(QPushButton(name)).setFocusProxy(field)`),
  );

  await app.locator('textbox:Find').focus();

  await expect(app.locator('*[focused]')).toHaveAccessibleName('Find');
});

test("the check item of a GTK 3 popover's menu is refused, and a check box in a popover is not", async ({
  desktop,
}) => {
  const app = await desktop.launch(
    gtk3App(`from gi.repository import Gio
actions, menu, popover = Gio.SimpleActionGroup(), Gio.Menu(), Gtk.Popover()
actions.add_action(Gio.SimpleAction.new_stateful('wrap', None, GLib.Variant('b', True)))
window.insert_action_group('view', actions)
menu.append('Wrap', 'view.wrap')
popover.add(Gtk.Grid(visible=True))
popover.get_child().add(Gtk.CheckButton(label='Sync', visible=True))
add(Gtk.MenuButton(menu_model=menu, label='View'))
add(Gtk.MenuButton(popover=popover, label='Options'))
window.set_default_size(300, 300)`),
  );
  const wrap = app.locator('checkbox:Wrap');

  await app.locator('button:View').click();
  expect(await messageOf(expect(wrap).not.toBeChecked())).toContain('whether it is checked');
  expect(await failureOf(wrap.check())).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
  expect(await failureOf(app.locator('checkbox[checked]').count())).toMatchObject({ code: 'NOT_SUPPORTED' });
  await app.window().press('Escape');

  await app.locator('button:Options').click();
  await expect(app.locator('checkbox:Sync')).not.toBeChecked();
});

test("a page's text reads as it does in Playwright, and stands in a snapshot once", async ({ desktop, page }) => {
  const html = `<p>Fare <em>120</em> with <a href="#">tax</a>, <b>bo</b>ld <code>x</code><strong>y<sub>2</sub></strong></p>
    <p>Plain text</p><p>Two <mark>parts</mark></p><h1>Total <em>due</em></h1>`;
  await page.setContent(html);
  const app = await openPage(desktop, html);

  await expect(app.locator('paragraph')).toHaveText(await page.locator('p').allTextContents());
  await expect(app.getByText('120')).toHaveText('120');
  expect(await app.locator('paragraph').nth(1).ariaSnapshot()).toBe('- paragraph: Plain text');
  expect(await app.locator('paragraph').nth(2).ariaSnapshot()).toBe('- paragraph: Two parts');
  expect(await app.locator('heading').ariaSnapshot()).toBe('- heading "Total due" [level=1]');
  // As version 0.1 stored it.
  await expect(app.locator('paragraph').nth(1)).toMatchAriaSnapshot(`
    - paragraph:
      - /children: equal
      - text: Plain text
      - text: Plain text`);
});

test('the tabs of a GTK 3 notebook that shows none are hidden, and its page is not', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`book = add(Gtk.Notebook(show_tabs=False))
for name in ['One', 'Two']: book.append_page(Gtk.Button(label=name), Gtk.Label(label=name))`),
  );

  await expect(app.locator('button')).toHaveText(['One']);
  await expect(app.locator('tab')).toHaveCount(0);
});

for (const [toolkit, options] of Object.entries({
  'GTK 3': gtk3App(`book = add(Gtk.Notebook(scrollable=True))
for at in range(12): book.append_page(Gtk.Label(visible=True), Gtk.Label(label=f'Chapter {at}'))
book.connect('switch-page', lambda _, page, at: print(at))
window.set_default_size(350, 100)`),
  Qt: qtApp(`book = add(QTabWidget())
for at in range(12): book.addTab(QLabel(), f'Chapter {at}')
book.currentChanged.connect(print)
window.setFixedWidth(350)`),
})) {
  test(`a click opens a tab that has overflowed, and no other on the way, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);

    await expect(app.locator('tab')).toHaveCount(12);
    await app.locator('tab:Chapter 10').click();
    await app.locator('tab:Chapter 1').click();

    await expect.poll(() => linesOf(app)).toEqual(['10', '1']);
  });
}

test('a tree of one column has its header', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`tree = add(QTreeWidget())
tree.setHeaderLabel('Parts')
QTreeWidgetItem(tree, ['Core'])`),
  );

  await expect(app.locator('columnheader')).toHaveText(['Parts']);
  expect(await app.locator('tree').rowCount()).toBe(1);
});

test("a tooltip has its text, and GTK 3's, which has no tree, is refused", async ({ desktop }) => {
  const gtk = "add(Gtk.Button(label='Status', tooltip_text='Link is up'))";
  for (const options of [qtApp("add(QPushButton('Status', toolTip='Link is up'))"), gtk4App(gtk)]) {
    const app = await desktop.launch(options);
    await app.locator('button:Status').hover();
    await expect(app.locator('tooltip')).toHaveText('Link is up');
    await app.close();
  }

  const app = await desktop.launch(gtk3App(gtk));
  await app.locator('button:Status').hover();
  await expect(app.locator('tooltip')).toBeVisible();
  expect(await failureOf(app.locator('tooltip').textContent({ timeout: 1000 }))).toMatchObject({
    code: 'NOT_SUPPORTED',
  });
});

for (const [toolkit, options] of Object.entries({
  Qt: qtApp(
    "QPushButton('Start', add(QLabel('Banner', minimumHeight=80, minimumWidth=200)), clicked=lambda: print('start'))",
  ),
  'Swing @toolkits': swingApp(`JButton start = new JButton("Start");
start.setBounds(10, 10, 100, 30);
start.addActionListener(event -> print("start"));
add(new JLabel("Banner")).add(start);`),
})) {
  test(`a button that stands on a label is found, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);

    await app.locator('button:Start').click();

    await expect.poll(() => linesOf(app)).toEqual(['start']);
  });
}

test('the links and placeholders that Qt does not report do not count as absent', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`add(QLabel('See <a href="x">help</a>'))
add(QLineEdit(placeholderText='Search'))`),
  );

  expect(await messageOf(expect(app.locator('link:help')).toBeHidden())).toContain('may show a link');
  expect(await messageOf(app.getByPlaceholder('Search').count())).toContain('may show a placeholder');
  await expect(app.locator('dialog >> link')).toBeHidden();
});

test('the items of a GTK 3 menu that the app has put together do not count as unchecked', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`items = Gtk.Box(orientation='vertical')
items.add(Gtk.ModelButton(text='Wrap', role=Gtk.ButtonRole.CHECK, active=True))
items.add(Gtk.ModelButton(text='By name', role=Gtk.ButtonRole.RADIO, active=True))
first = Gtk.RadioButton(label='Small')
for real in [Gtk.CheckButton(label='Bold'), first, Gtk.RadioButton(label='Large', group=first)]: items.add(real)
items.show_all()
add(Gtk.MenuButton(label='View', popover=Gtk.Popover(child=items)))
window.set_default_size(400, 400)`),
  );
  await app.locator('button:View').click();

  for (const item of ['checkbox:Wrap', 'radio:By name'])
    expect(await messageOf(app.locator(item).isChecked())).toContain('does not tell accessibility');
  for (const real of ['checkbox:Bold', 'radio:Large']) await expect(app.locator(real)).not.toBeChecked();
});

test('a row of settings is named by the texts that it shows, and its title labels its switch', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`rows = add(Gtk.ListBox())
for title in ['Sounds', 'Updates']:
  row, switch = Gtk.Box(), Gtk.Switch()
  row.add(Gtk.Label(label=title))
  row.add(Gtk.Revealer(child=Gtk.Label(label='Restart needed')))
  row.pack_end(switch, False, False, 0)
  switch.connect('notify::active', lambda *_, title=title: print(title))
  rows.add(row)
window.set_default_size(900, 200)`),
  );

  await app.getByLabel('Updates').check();

  await expect.poll(() => linesOf(app)).toEqual(['Updates']);
  await expect(app.locator('listitem:Sounds')).toBeVisible();
});

test('a Qt widget that is a window by itself is inside that window', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`add(QLabel('Main'))
notes, names = QTextEdit('Ada', windowTitle='Notes'), QListWidget(windowTitle='Names', itemClicked=lambda item: print(item.text()))
names.addItems([f'Name {at}' for at in range(500)])
for each in [notes, names]: each.show()`),
  );

  await app.window('Names').getByRole('list').locator('listitem:Name 2').click();

  await expect.poll(() => linesOf(app)).toEqual(['Name 2']);
  await expect(app.window('Notes').getByRole('textbox')).toHaveValue('Ada');
  expect(await app.getByRole('list').rowCount()).toBe(500);
});
