/** Most of these controls have no name, so they are told apart by their place. */
import { expect, test } from 'paneproof/playwright';

test.use({ appOptions: { command: 'gtk4-widget-factory' } });

test('fields, combo boxes and spin buttons', async ({ app }) => {
  const entry = app.getByPlaceholder('Click icon');
  await entry.fill('héllo');
  await entry.pressSequentially(' wörld');
  await expect(entry).toHaveValue('héllo wörld');
  await entry.click({ button: 'right' });
  await app.selectMenu(['Select All']);
  await expect.poll(() => entry.selectedText()).toBe('héllo wörld');

  await app.locator('textbox[password]').fill('secret');
  const text = app.locator('textbox[class="GtkTextView"]');
  await text.fill('one\ntwo');
  await expect(text).toHaveValue('one\ntwo');

  const combo = app.locator('combobox[editable][disabled=false]');
  await combo.fill('typed');
  await expect(combo).toHaveValue('typed');
  await combo.expand();
  await app.locator('listitem').nth(1).click();
  await expect(combo).toHaveValue('Mickey Mouse');

  const spin = app.locator('spinbutton[disabled=false]');
  await spin.fill('7');
  await spin.press('ArrowUp');
  await expect(spin).toHaveValue('8');
});

test('check boxes, radio buttons, toggles, switches, scales and tabs', async ({ app }) => {
  const boxes = app.locator('checkbox[disabled=false]:checkbutton');
  await boxes.first().uncheck();
  await boxes.nth(1).check();
  await expect(boxes.first()).not.toBeChecked();
  await expect(boxes.last()).toBeChecked({ indeterminate: true });

  const radios = app.locator('checkbox[disabled=false]:radiobutton');
  await radios.nth(1).check();
  await expect(radios.first()).not.toBeChecked();

  const toggle = app.locator('button[disabled=false]:togglebutton').first();
  await toggle.click();
  await expect(toggle).toBeChecked();
  await app.locator('switch[disabled=false]').check();
  await expect(app.locator('switch[checked]')).toHaveCount(1);

  await app.locator('slider').first().fill('80');
  await expect(app.locator('slider[disabled]').first()).toHaveValue('80');
  await expect(app.locator('meter').first()).toHaveValue('0.6');

  await app.locator('tab:NYC').click();
  await expect(app.locator('tab:NYC')).toBeSelected();
  await expect(app.locator('tab:Sunset')).not.toBeSelected();
  await expect(app.locator('table >> columnheader')).toHaveText(['Cool', 'Icon', 'Name', 'Nick']);
  await expect(app.locator('link:link button')).toBeEnabled();
});

test('the font and colour choosers', async ({ app }) => {
  test.slow();
  await app.locator('button:/^Sans/').click();
  const fonts = app.locator('dialog:Pick a Font');
  await fonts.locator('spinbutton').fill('20');
  await fonts.locator('button:Select').click();
  await expect(app.window().locator('button:/ 20$/')).toBeVisible();

  await app.locator('tab:"Page 3"').click();
  await app.locator('slider:Hue').fill('0.5');
  await expect(app.getByRole('textbox', { name: 'Hexadecimal' })).toHaveValue('#40BFBF');
});

test('menus, the calendar, an expander, a list box and dialogs', async ({ app }) => {
  test.slow();
  await app.locator('tab:"Page 2"').click();
  const row = (name) => app.locator(`listitem:${name}`);
  await row('Row 1').locator('switch').check();
  await row('Row 4').locator('spinbutton').fill('12');
  await row('Row 6').locator('checkbox').check();
  await expect(app.locator('list[class="GtkListBox"] >> *[checked]')).toHaveCount(2);

  await app.selectMenu(['Edit', 'Search']);
  await expect(app.locator('form >> textbox')).toBeFocused();

  const expander = app.locator('button:Expander');
  await expander.collapse();
  await expect(expander.locator('list')).toBeHidden();

  const year = app.locator('*[class="GtkCalendar"] >> text:/^\\d{4}$/');
  const before = Number(await year.textContent());
  await app.locator('*[class="GtkCalendar"] >> button').last().click();
  await expect(year).toHaveText(String(before + 1));

  await app.locator('button:Inform').click();
  await expect(app.locator('dialog')).toContainText('Do something?');
  await app.locator('dialog >> button:Cancel').click();
  await expect(app.locator('dialog')).toBeHidden();
});

test('the main menu, a popover, a sidebar and closing a tab', async ({ app }) => {
  test.slow();
  const mainMenu = app.locator('button[class="GtkMenuButton"]').last();
  await mainMenu.click();
  await app.selectMenu(['Transition Pages']);
  await mainMenu.click();
  await expect(app.locator('menuitem:Transition Pages')).not.toBeChecked();
  await app.selectMenu(['About Widget Factory']);
  await expect(app.window(/^About/)).toContainText('Program to demonstrate GTK themes and widgets');
  await app.window(/^About/).close();

  await app.locator('tab:"Page 3"').click();
  await app.locator('button:Open').click();
  await app.getByLabel('Title').fill('notes');
  await expect(app.locator('button:Open').last()).toBeEnabled();
  await app.window().press('Escape');
  await expect(app.locator('button:Open')).not.toBeExpanded();

  await expect(app.getByPlaceholder('First Name')).toBeVisible();
  await app.locator('list:Sidebar').selectOption('Address');
  await expect(app.getByPlaceholder('First Name')).toBeHidden();

  const closable = app.locator('tab', { has: app.locator('button') });
  await closable.first().locator('button').click();
  await expect(closable).toHaveCount(1);
});
