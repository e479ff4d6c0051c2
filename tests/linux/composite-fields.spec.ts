/** Dates, fields that suggest, and links in a text. */
import { expect, failureOf, test } from '../conformance/suite.ts';
import { gtk3App, gtk4App, linesOf, qtApp } from '../inline-apps.ts';

test('a Qt date or time is filled in each format, and one that does not exist fails', async ({ desktop }) => {
  const filled = [
    ['dd/MM/yyyy', '31/12/2031', '2031-12-31 00:00'],
    ['M/d/yy h:mm AP', '11/3/27 5:45 PM', '2027-11-03 17:45'],
    ['d MMM yyyy', '3 Nov 2031', '2031-11-03 00:00'],
    ['HH:mm', '17:45', '2020-02-15 17:45'],
    ['yyyy', '2031', '2031-02-15 00:00'],
  ];
  const app = await desktop.launch(
    qtApp(`for format in ${JSON.stringify(filled.map(([format]) => format))}:
  field = add(QDateTimeEdit(QDateTime(2020, 2, 15, 8, 0), displayFormat=format))
  field.dateTimeChanged.connect(lambda when: print(when.toString('yyyy-MM-dd HH:mm')))`),
  );
  const fields = app.locator('spinbutton');

  for (const [at, [, text, held]] of filled.entries()) {
    await fields.nth(at).fill(text);
    await expect.poll(() => linesOf(app).at(-1)).toBe(held);
  }

  expect(await failureOf(fields.first().fill('45/01/2020', { timeout: 2000 }))).toMatchObject({ code: 'NO_EFFECT' });
  expect(await failureOf(fields.first().fill('01/01/2020', { input: 'physical' }))).toMatchObject({ retry: 'safe' });
});

const COMPLETING = `cities, field = Gtk.ListStore(str), add(Gtk.Entry(), 'City')
for city in ['Paris', 'Parma', 'Porto']: cities.append([city])
field.set_completion(Gtk.EntryCompletion(model=cities))
field.get_completion().set_text_column(0)
for name in ['Under', 'Far']:
  add(Gtk.Button(label=name, margin_bottom=150)).connect('clicked', lambda button: print(button.get_label(), field.get_text()))`;

for (const [toolkit, build] of Object.entries({ 'GTK 3': gtk3App, 'GTK 4': gtk4App })) {
  test(`a field's suggestions do not take the next click, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(build(COMPLETING));
    const field = app.locator('textbox:City');

    await field.fill('Pa');
    await app.locator('button:Under').click();
    await field.pressSequentially('r');
    await app.locator('button:Far').click();
    await field.fill('P', { input: 'physical' });
    await app.locator('button:Under').click();

    await expect.poll(() => linesOf(app)).toEqual(['Under Pa', 'Far Par', 'Under P']);
  });
}

test('a suggestion of a GTK 3 field can be chosen', async ({ desktop }) => {
  const app = await desktop.launch(gtk3App(COMPLETING));

  await app.locator('textbox:City').pressSequentially('Pa');
  await app.locator('cell:Parma').click();
  await app.locator('button:Far').click();

  await expect.poll(() => linesOf(app)).toEqual(['Far Parma']);
});

test('the links in a GTK 3 label are found and clicked, also one that wraps', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`text = 'The café export has stopped. <a href="details">Show\\nit</a> in full and at length, or <a href="retry">try again</a>.'
add(Gtk.Label(label=text, use_markup=True)).connect('activate-link', lambda _, url: print(url) or True)`),
  );

  await app.locator('link:try again').click();
  await app.getByRole('link').first().click();

  await expect.poll(() => linesOf(app)).toEqual(['retry', 'details']);
  expect(await app.locator('link:try again').ariaSnapshot()).toBe('- link "try again":\n  - /url: retry');
});
