import { BRIEFLY, expect, messageOf, test } from '../conformance/suite.ts';
import { gtk3App, gtk4App, linesOf, openPage, qtApp, swingApp, wxApp } from '../inline-apps.ts';

const GTK = `for tip in ['Start the run', 'Stop the run']:
  button = add(Gtk.Button(child=Gtk.Image(), tooltip_text=tip))
  button.connect('clicked', lambda _, tip=tip: print(tip))`;

const APPS = {
  'GTK 3': gtk3App(GTK),
  'GTK 4': gtk4App(GTK),
  Qt: qtApp(`for tip in ['Start the run', 'Stop the run']:
  add(QToolButton(toolTip=tip, clicked=lambda _, tip=tip: print(tip)))`),
  'wxWidgets @toolkits': wxApp(`bar = window.CreateToolBar()
for tip in ['Start the run', 'Stop the run']:
  tool = bar.AddTool(wx.ID_ANY, '', wx.Bitmap(24, 24), tip)
  window.Bind(wx.EVT_TOOL, lambda _, tip=tip: print(tip), tool)
bar.Realize()`),
  'Swing @toolkits': swingApp(`for (String tip : new String[] {"Start the run", "Stop the run"}) {
  JButton button = add(new JButton());
  button.setToolTipText(tip);
  button.addActionListener(event -> print(tip));
}`),
};

for (const [toolkit, options] of Object.entries(APPS)) {
  test(`getByTitle finds a button that shows only an icon, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);

    await app.getByTitle('stop').click();

    await expect.poll(() => linesOf(app)).toEqual(['Stop the run']);
    await expect(app.getByTitle(/run$/)).toHaveCount(2);
    await expect(app.getByTitle('Stop', { exact: true })).toBeHidden();
    expect(String(app.getByTitle('stop'))).toBe('title=stop');
  });
}

test("the tooltip of a GTK 3 tool bar's item finds its button", async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`bar = add(Gtk.Toolbar(show_arrow=False))
bar.add(Gtk.ToggleToolButton(icon_widget=Gtk.Image(), tooltip_text='Show the grid', active=True))`),
  );

  await expect(app.getByTitle('grid')).toHaveRole('button');
  await expect(app.getByTitle('grid')).toBeChecked();
});

test('a name that is only a tooltip misses, and the error says so', async ({ desktop }) => {
  const app = await desktop.launch(APPS['GTK 3']);

  const message = await messageOf(app.getByRole('button', { name: 'Stop the run' }).click(BRIEFLY));

  expect(message).toContain('its tooltip is "Stop the run": use getByTitle()');
  expect(linesOf(app)).toEqual([]);
});

test('a title that a page gives as a name does not count as absent', async ({ desktop }) => {
  const app = await openPage(desktop, '<button title="Start"></button><button title="Ends the run">Stop</button>');

  await expect(app.getByTitle('Ends the run')).toHaveText('Stop');
  expect(await messageOf(app.getByTitle('Start').count())).toContain('may show a title');
});
