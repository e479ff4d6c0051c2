import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from 'paneproof/playwright';

// Most of its controls have no name, or all the same one, so they are told apart by their state or their place.
test.use({
  appOptions: {
    command: 'gtk3-widget-factory',
    homeFiles: {
      'notes.txt': 'Eggs',
      // In place of a browser, a command that writes down the address.
      '.config/mimeapps.list': '[Default Applications]\nx-scheme-handler/http=note-link.desktop\n',
      '.local/share/applications/note-link.desktop': [
        '[Desktop Entry]',
        'Type=Application',
        'Name=Note the link',
        'MimeType=x-scheme-handler/http',
        'Exec=sh -c "cd; echo \\\\$0 > link.txt" %u',
      ].join('\n'),
    },
  },
});

test.describe('page 1', () => {
  test('entries and combo boxes', { tag: '@core' }, async ({ app }) => {
    const entry = app.getByPlaceholder('Click icon to change mode');
    await entry.fill('Grüße');
    await entry.pressSequentially(', 世界');
    await expect(entry).toHaveValue('Grüße, 世界');

    const withEntry = app.getByRole('combobox', { disabled: false }).first();
    await withEntry.selectOption('Mickey Mouse');
    await expect(withEntry).toHaveValue('Mickey Mouse');
    await withEntry.fill('Goofy');
    await expect(withEntry).toHaveValue('Goofy');

    const plain = app.getByRole('combobox').nth(2);
    await plain.selectOption('Right');
    await expect(plain).toHaveValue('Right');
    await plain.click();
    await app.getByRole('option', { name: 'Middle' }).click();
    await expect(plain).toHaveValue('Middle');

    const withIcons = app.getByRole('combobox').nth(5);
    await withIcons.selectOption('Orville');
    await expect(withIcons).toHaveValue('Orville');
  });

  test('check boxes, radio buttons, toggle buttons and a switch', async ({ app }) => {
    const ticked = app.getByRole('checkbox', { disabled: false, checked: true });
    await app.getByRole('checkbox', { disabled: false }).nth(1).check();
    await expect(ticked).toHaveCount(2);
    await app.getByRole('checkbox', { disabled: false }).last().uncheck();
    await expect(ticked).toHaveCount(1);

    // The app never takes this one out of its mixed state.
    const mixed = app.locator('checkbox[mixed][disabled=false]');
    await expect(mixed).toBeChecked({ indeterminate: true });
    await expect(mixed.check()).rejects.toMatchObject({ code: 'NO_EFFECT' });

    const radios = app.getByRole('radio', { name: 'radiobutton', disabled: false });
    await radios.nth(1).check();
    await expect(radios.last()).not.toBeChecked();

    const toggles = app.getByRole('button', { name: 'togglebutton' });
    await toggles.first().click();
    await expect(toggles.first()).toBeChecked();
    await toggles.nth(2).uncheck();
    await expect(app.getByRole('button', { name: 'togglebutton', pressed: true })).toHaveCount(2);
    await expect(toggles.nth(1)).toBeDisabled();
  });

  test('a spin button, scales, and the bars that follow them', async ({ app }) => {
    const spin = app.getByRole('spinbutton', { disabled: false });
    await spin.fill('7');
    await spin.press('ArrowUp');
    await expect(spin).toHaveValue('8');

    const scales = app.getByRole('slider', { disabled: false });
    await scales.first().fill('80');
    await expect(scales.last()).toHaveValue('80');
    await scales.nth(1).press('End');
    await expect(scales.nth(1)).toHaveValue('4');
    await expect(app.getByRole('progressbar').first()).toHaveValue('1');
    await expect(app.getByRole('meter').last()).toHaveValue('2');
  });

  test('the font, colour, file and link buttons', async ({ app, desktop }) => {
    await app.getByRole('button', { name: 'Sans Regular' }).click();
    const fonts = app.getByRole('dialog', { name: 'Pick a Font' });
    await fonts.getByPlaceholder('Search font name').fill('DejaVu Serif Bold');
    await fonts.getByRole('cell', { name: 'DejaVu Serif Bold', exact: true }).click();
    await fonts.getByRole('button', { name: 'Select' }).click();
    await expect(app.getByRole('button', { name: 'DejaVu Serif Bold' })).toBeVisible();

    const colour = app.locator('button:""').nth(1);
    const colours = app.getByRole('dialog', { name: 'Pick a Color' });
    await colour.click();
    await colours.getByRole('radio', { name: 'Dark Green', exact: true }).check();
    await colours.getByRole('button', { name: 'Select' }).click();
    await colour.click();
    await expect(colours.getByRole('radio', { checked: true })).toHaveAccessibleName('Dark Green');
    await colours.getByRole('button', { name: 'Cancel' }).click();

    await app.getByRole('button', { name: '(None)' }).click();
    await app.chooseFile(path.join(desktop.home, 'notes.txt'));
    await expect(app.getByRole('button', { name: 'notes.txt' })).toBeVisible();

    await app.getByRole('button', { name: 'link button' }).click();
    const noted = (): Promise<string> => readFile(path.join(desktop.home, 'link.txt'), 'utf8').catch(() => '');
    await expect.poll(noted).toContain('http://www.gtk.org');
  });

  test('a table, a text view and notebooks', { tag: '@core' }, async ({ app }) => {
    const table = app.getByRole('table');
    await expect(table.cell(0, 'Cool')).toBeChecked();
    await table.getByRole('row', { name: 'Otto' }).click();
    await expect(table.getByRole('row', { selected: true })).toHaveText('Otto chaotic');
    await table.getByRole('columnheader', { name: 'Name' }).click();
    await expect(table.cell(1, 'Name')).toHaveText('Benjamin');
    await table.getByRole('columnheader', { name: 'Nick' }).dragTo(table.getByRole('columnheader', { name: 'Icon' }));
    await expect(table.getByRole('columnheader').last()).toHaveText('Name');
    await expect(table.cell(0, 'Nick').fill('Andy')).rejects.toThrow('it opens no editor');

    const text = app.getByRole('textbox').last();
    await text.fill('One\nTwo');
    await text.click({ button: 'right' });
    await app.selectMenu(['Select All']);
    await expect.poll(() => text.selectedText()).toBe('One\nTwo');

    // They have their tabs at the top, right, bottom and left.
    await expect(app.getByRole('tablist')).toHaveCount(4);
    for (const notebook of await app.getByRole('tablist').all()) {
      await notebook.getByRole('tab', { name: 'page 3' }).click();
      await expect(notebook.getByRole('tabpanel')).toHaveAccessibleName('page 3');
    }
  });

  test("the header bar's menu", async ({ app }) => {
    const menu = app.getByRole('button', { name: 'Menu' });
    await menu.click();
    // GTK does not say whether a popover's item is checked. The menu bar has the same choice, and says.
    await app.getByRole('checkbox', { name: 'Dark Theme' }).click();
    await app.getByRole('button', { name: 'About Widget Factory' }).click();
    const about = app.getByRole('dialog', { name: 'About' });
    await expect(about).toContainText('Running against GTK+ 3.');
    await about.press('Escape');

    await app.getByRole('radio', { name: 'Page 2' }).click();
    await app.getByRole('menuitem', { name: 'View' }).click();
    await expect(app.getByRole('menuitemcheckbox', { name: 'Dark theme' })).toBeChecked();
  });
});

test.describe('page 2', () => {
  test.beforeEach(({ app }) => app.getByRole('radio', { name: 'Page 2' }).click());

  test('the menu bar, tool bar, search bar and info bar', async ({ app }) => {
    await app.getByRole('toolbar').getByRole('button', { name: 'Search' }).click();
    await expect(app.locator('textbox[focused]')).toHaveAccessibleName('Search');

    await app.selectMenu(['View', 'Statusbar']);
    await expect(app.getByRole('status')).toBeHidden();

    await app.selectMenu(['Edit', 'Delete']);
    const infoBar = app.getByRole('alert');
    await expect(infoBar).toContainText('You wanted to delete something.');
    await infoBar.getByRole('button').click();
    await expect(infoBar).toBeHidden();

    await app.selectMenu(['Edit', 'Checks & Radios', 'Check']);
    await app.selectMenu(['Edit', 'Checks & Radios']);
    await expect(app.getByRole('menuitemcheckbox', { name: 'Check' }).first()).not.toBeChecked();
  });

  test('a list box with a switch, a scale and rows that are scrolled away', async ({ app }) => {
    const row = (name: string) => app.getByRole('listitem', { name });
    await row('Row 1').getByRole('button').check();
    await expect(row('Row 1').getByRole('button')).toBeChecked();
    await row('Row 2').getByRole('slider').fill('25');
    await expect(row('Row 2').getByRole('slider')).toHaveValue('25');

    await expect(row('Row 6')).not.toBeInViewport();
    await row('Row 6').getByRole('checkbox').check();
    await expect(row('Row 6')).toBeInViewport();

    await row('Row 5').getByRole('button').click();
    await expect(app.getByRole('dialog', { name: 'Zelda' })).toBeVisible();
  });

  test('a volume button, an expander and an icon view', async ({ app }) => {
    const volume = app.getByRole('slider', { name: 'Volume' });
    await volume.fill('1');
    await expect(volume).toHaveValue('1');

    const expander = app.getByRole('button', { name: 'Expander' });
    const icons = expander.getByRole('img');
    await icons.nth(1).click();
    await expect(icons.nth(1)).toBeSelected();
    await expect(icons.last()).not.toBeInViewport();
    await icons.last().click();
    await expect(icons.last()).toBeSelected();

    await expander.click();
    await expect(expander).not.toBeExpanded();
    await expect(app.getByRole('button', { name: 'Add item' })).toBeHidden();
    await expander.expand();
    await expect(app.getByRole('button', { name: 'Add item' })).toBeVisible();
  });

  test('a calendar, which has nothing inside it for accessibility', async ({ app }) => {
    const calendar = app.getByRole('group');
    const monthIn = (months: number): string => {
      const today = new Date();
      return new Date(today.getFullYear(), today.getMonth() + months).toLocaleString('en', { month: 'long' });
    };
    await expect(calendar.getByOcrText(monthIn(0))).toBeVisible({ timeout: 30_000 });
    await calendar.press('Control+ArrowRight');
    await expect(calendar.getByOcrText(monthIn(1))).toBeVisible({ timeout: 30_000 });
  });

  test('dialogs', { tag: '@core' }, async ({ app }) => {
    const dialog = app.getByRole('dialog');
    await app.getByRole('button', { name: 'Inform' }).click();
    await expect(dialog).toContainText('Do something?');
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    await expect(dialog).toBeHidden();

    await app.getByRole('button', { name: 'Configure' }).click();
    const more = dialog.getByLabel('More Details');
    await more.fill('Too early');
    await expect(more).toHaveAccessibleDescription(/must have details first/i);
    await dialog.getByLabel('Level').fill('20');
    await dialog.getByLabel('Mode').click();
    await expect(dialog.getByText('Level too low')).toBeVisible();
    await dialog.getByRole('button', { name: 'Close' }).click();

    await app.getByRole('button', { name: 'Select' }).click();
    await dialog.getByRole('listitem').first().click();
    await expect(dialog.getByRole('listitem').first()).toBeSelected();
    await dialog.getByRole('button', { name: 'Select' }).click();
    await expect(dialog).toBeHidden();
  });
});

test.describe('page 3', () => {
  test.beforeEach(({ app }) => app.getByRole('radio', { name: 'Page 3' }).click());

  test('a tree and a long list', async ({ app }) => {
    const tree = app.getByRole('treegrid');
    await expect(tree.getByRole('row', { name: 'Begga' })).toHaveText('Begga 615 693');
    await tree.getByRole('row', { name: 'Pepin of Herstal' }).collapse();
    await expect(tree.getByRole('row', { name: 'Begga' })).toBeHidden();
    await tree.getByRole('row').last().click();
    await expect(tree.getByRole('row').last()).toBeSelected();

    const lastColour = app.getByRole('list').first().getByRole('listitem').last();
    await lastColour.click();
    await expect(lastColour).toBeInViewport();
    await expect(lastColour).toBeSelected();
  });

  test('a popover, a side bar and a lock', async ({ app }) => {
    await app.getByRole('button', { name: 'Open' }).click();
    await app.locator('textbox[focused]').fill('notes');
    await app.locator('textbox[focused]').press('Escape');
    await expect(app.getByRole('button', { name: 'Open' })).not.toBeChecked();

    await app.getByPlaceholder('First Name').fill('Ada');
    await app.getByRole('listitem', { name: 'Address' }).click();
    await expect(app.getByPlaceholder('First Name')).toBeHidden();
    await app.getByRole('listitem', { name: 'Identity' }).select();
    await expect(app.getByPlaceholder('First Name')).toHaveValue('Ada');

    await app.getByRole('button', { name: 'Lock' }).click();
    await expect(app.getByRole('button', { name: 'Unlock' })).toBeVisible();
    await expect(app.getByRole('button', { name: 'Record' })).toBeDisabled();
  });

  test('tabs that scroll, and a colour editor', async ({ app }) => {
    const scrolling = app.getByRole('tablist').last();
    await scrolling.getByRole('tab').last().click();
    await expect(scrolling.getByRole('tab').last()).toBeSelected();

    await app.getByLabel('Color Name').fill('blue');
    await app.getByLabel('Color Name').press('Enter');
    await expect(app.getByLabel('Color Name')).toHaveValue('#0000FF');
  });
});
