import { BRIEFLY, CORE, expect, messageOf, test } from '../conformance/suite.ts';
import { linesOf, wxApp } from '../inline-apps.ts';

test('a label of wxWidgets names the field beside it, whichever was made first', CORE, async ({ desktop }) => {
  const app = await desktop.launch(
    wxApp(`def row(names, label_first):
  line = add(wx.BoxSizer())
  for name in names:
    label = label_first and wx.StaticText(panel, label=name)
    field = wx.TextCtrl(panel)
    line.AddMany([label or wx.StaticText(panel, label=name), field])
    field.Bind(wx.EVT_TEXT, lambda event, name=name: print(name, event.GetString()))
row(['Name'], True)
row(['City', 'Zip'], False)
row(['Phone'], False)`),
  );
  const names = ['Name', 'City', 'Zip', 'Phone'];

  for (const name of names) await app.getByLabel(name).fill(name[0]);

  await expect.poll(() => linesOf(app)).toEqual(names.map((name) => `${name} ${name[0]}`));
  await expect(app.locator('textbox:Name')).toHaveValue('N');
});

test('a label of wxWidgets does not label the button that is made after it', async ({ desktop }) => {
  const app = await desktop.launch(
    wxApp(`add(wx.StaticText(panel, label='Folder'))
add(wx.Button(panel, label='Browse'))
add(wx.TextCtrl(panel))`),
  );

  await expect(app.locator('button:Browse')).toBeVisible();
  await expect(app.getByLabel('Folder').and(app.getByRole('button'))).toHaveCount(0);
});

test('the rows that wxWidgets paints itself do not count as absent', async ({ desktop }) => {
  const app = await desktop.launch(
    wxApp(`painted = add(wx.ListCtrl(panel, style=wx.LC_REPORT, size=(200, 100)))
painted.InsertColumn(0, 'Item')
painted.InsertItem(0, 'Nails')
add(wx.ListBox(panel, choices=['Screws']))`),
  );

  expect(await messageOf(expect(app.locator('cell:Nails')).toBeHidden())).toContain('may show a cell');
  await expect(app.locator('table >> cell:Screws')).toBeVisible();
  await expect(app.locator('table >> cell:Nails')).toBeHidden();
});

test('the text that wxWidgets paints itself does not count as absent', async ({ desktop }) => {
  const app = await desktop.launch(
    wxApp(`add(wx.TreeCtrl(panel, size=(200, 100))).AddRoot('Nails')
add(wx.ListBox(panel, choices=['Screws']))`),
  );

  await expect(app.getByText('Screws')).toBeVisible();
  for (const claim of [
    () => expect(app.getByText('Nails')).toBeHidden(BRIEFLY),
    () => expect(app.window()).not.toContainText('Nails', BRIEFLY),
  ])
    expect(await messageOf(claim())).toContain('wxWidgets paints');
  await expect(app.locator('table').getByText('Nails')).toBeHidden();
});

test('what a status bar or an AUI tool bar shows does not count as absent, and a hidden button does', async ({
  desktop,
}) => {
  const app = await desktop.launch(
    wxApp(`import wx.aui
window.CreateStatusBar().SetStatusText('Ready')
bar = add(wx.aui.AuiToolBar(panel, style=wx.aui.AUI_TB_TEXT))
bar.AddTool(wx.ID_ANY, 'Load', wx.Bitmap(24, 24))
bar.Realize()
add(wx.Button(panel, label='Stop')).Hide()`),
  );

  for (const painted of ['button:Load', 'status', 'text:Ready'])
    await expect(expect(app.locator(painted)).toBeHidden(BRIEFLY)).rejects.toThrow(/may show/);
  await expect(app.locator('button:Stop')).toBeHidden();
  await expect(app.getByRole('checkbox')).toHaveCount(0);
});

test('the controls that lie in a static box are inside its group', async ({ desktop }) => {
  const app = await desktop.launch(
    wxApp(`for title in ['Home', 'Work']:
  outer = add(wx.StaticBoxSizer(wx.VERTICAL, panel, title))
  inner = wx.StaticBoxSizer(wx.VERTICAL, panel, 'Phone')
  outer.Add(inner)
  button = wx.Button(panel, label='Call')
  button.Bind(wx.EVT_BUTTON, lambda _, title=title: print(title))
  inner.Add(button)
add(wx.Button(panel, label='Close'))`),
  );

  await app.locator('group:Work >> group:Phone >> button:Call').click();

  await expect.poll(() => linesOf(app)).toEqual(['Work']);
  await expect(app.locator('group:Home')).toHaveText('Home Phone Call');
  await expect(app.getByRole('button')).toHaveText(['Call', 'Call', 'Close']);
});

test("fill goes through a field's key handler", async ({ desktop }) => {
  const app = await desktop.launch(
    wxApp('add(wx.TextCtrl(panel)).Bind(wx.EVT_CHAR, lambda event: event.Skip(not chr(event.GetKeyCode()).isalpha()))'),
  );

  await app.getByRole('textbox').fill('12');

  await expect(app.getByRole('textbox').fill('3a', { timeout: 3000 })).rejects.toThrow('"3"');
});
