/** A click that succeeds has reached the app, once, as a user's would have. */
import { openDesktop } from 'paneproof';
import { expect, messageOf, test } from '../conformance/suite.ts';
import { gtk4App, linesOf, openPage, qtApp } from '../inline-apps.ts';

test('a click lands where a drop-down list has just closed', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk4App(`add(Gtk.DropDown.new_from_strings(['Red', 'Green', 'Blue'])).set_selected(2)
for name in ['Save', 'Send']: add(Gtk.Button(label=name)).connect('clicked', lambda button: print(button.get_label()))`),
  );

  await app.locator('combobox').selectOption('Green');
  await app.locator('button:Send').click();

  await expect.poll(() => linesOf(app)).toEqual(['Send']);
});

test('quick semantic clicks on a Qt button all land', async ({ desktop }) => {
  const app = await desktop.launch(qtApp("add(QPushButton('Add')).clicked.connect(lambda: print('added'))"));

  for (let clicks = 0; clicks < 3; clicks++) await app.locator('button:Add').click({ input: 'semantic' });

  await expect.poll(() => linesOf(app)).toHaveLength(3);
});

test('without real input, a cover still holds up a click', async () => {
  await using desktop = await openDesktop({ allowFocus: false });
  const app = await desktop.launch(
    qtApp(`stack = QGridLayout(add(QWidget()))
for at, widget in enumerate([QPushButton('Save'), QCheckBox('Sync')]):
  widget.toggled.connect(lambda: print('toggled')); widget.clicked.connect(lambda: print('clicked'))
  stack.addWidget(widget, at, 0)
stack.addWidget(QLabel('Loading'), 0, 0, 2, 1)`),
  );

  for (const act of [
    (options) => app.locator('button:Save').click(options),
    (options) => app.locator('checkbox').check(options),
  ])
    expect(await messageOf(act({ timeout: 1000 }))).toContain('is covered by text "Loading"');
  await app.locator('button:Save').click({ force: true });

  await expect.poll(() => linesOf(app)).toEqual(['clicked']);
});

test("a cover that is not in a page's tree holds up a click", async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<style>div { position: relative } .busy::after, [aria-hidden] { content: ''; position: absolute; inset: 0 }</style>
    <div class=busy><button>Save</button></div><div><a href="#">Help</a><span aria-hidden=true></span></div>`,
  );
  await expect(app.locator('button:Save')).toBeVisible();

  for (const selector of ['button:Save', 'link:Help'])
    expect(await messageOf(app.locator(selector).click({ timeout: 3000 }))).toContain('is covered by');
});

test('a disabled Qt tab is not selected without real input', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`tabs = add(QTabWidget())
for name in ['Basic', 'Admin']: tabs.addTab(QWidget(), name)
tabs.setTabEnabled(1, False)`),
  );

  expect(await messageOf(app.locator('tab:Admin').select({ input: 'semantic' }))).toContain(
    'offers no accessibility action',
  );

  await expect(app.locator('tab:Basic')).toBeSelected();
});

test('a small pane covers a field of a page, and decorations do not', async ({ desktop }) => {
  const over = (inner: string, style = '') =>
    `<div style="position: relative; width: 200px">${inner}<div style="position: absolute; inset: 0; ${style}"></div></div>`;
  const app = await openPage(
    desktop,
    `${over('<input aria-label=Locked>')}${over('<input aria-label=Outlined>', 'pointer-events: none; border: solid')}
    <label style="position: relative"><input type=checkbox><i style="position: absolute; inset: 0"></i>Styled</label>`,
  );

  expect(await messageOf(app.locator('textbox:Locked').click({ timeout: 3000 }))).toContain('is covered by');
  await app.locator('textbox:Outlined').click();
  await expect(app.locator('textbox:Outlined')).toBeFocused();
  await app.locator('checkbox:Styled').check();
});

test('a click on a check box of a page fails if what lies over it is not its label', async ({ desktop }) => {
  const pane = '<i aria-hidden=true style="position: absolute; inset: 0"></i>';
  const styled = (input: string) => `<p><label style="position: relative"><input ${input}>${pane}</label></p>`;
  const app = await openPage(
    desktop,
    `<p style="position: relative"><input type=checkbox aria-label=Locked>${pane}</p>
    ${styled('type=checkbox aria-label=Styled')}
    ${styled('type=checkbox aria-label=Fixed onclick="return false"')}
    ${styled('type=radio aria-label=Chosen checked')}`,
  );

  expect(await messageOf(app.locator('checkbox:Locked').click({ timeout: 3000 }))).toContain('lies over it');
  for (const checked of [true, false]) {
    await app.locator('checkbox:Styled').click();
    await expect(app.locator('checkbox:Styled')).toBeChecked({ checked });
  }
  await app.locator('checkbox:Fixed').click();
  for (const _ of [1, 2]) await app.locator('radio:Chosen').click();
});

test('a button that each notch of the wheel scrolls past is refused for real input', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<div style="height: 24px; overflow: auto"><div style="height: 900px; padding-top: 50px">
    <button style="height: 20px" onclick="document.title = 'Sent'">Send</button></div></div>`,
  );
  const send = app.locator('button:Send');

  expect(await messageOf(send.click({ input: 'physical' }))).toContain('one notch of the wheel scrolls past');
  await send.click();
  await expect(app).toHaveTitle('Sent');
});
