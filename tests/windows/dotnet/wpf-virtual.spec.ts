/** WPF makes only some items of a virtual list or tree, and those need not be one run. */
import { CORE, expect, failureOf, test } from '../../conformance/suite.ts';
import { forms, wpf } from '../../fixtures.ts';

test.use({ desktopTrace: 'off' });

if (forms.includes(wpf)) {
  test('a list that has made only its first and last items is not taken for whole', CORE, async ({ desktop }) => {
    test.slow();
    const app = await desktop.launch(wpf.launch('--generated', 'table,Table0,,120,'));
    const list = app.locator('list:Table0');
    const made = async () => (await list.tree()).children.map(({ name }) => name);
    // WPF keeps the item that has the focus, and drops the others some time after they have left the view.
    await list.cell(0, 0).click();
    await list.scroll({ dy: 60 });
    await expect.poll(made, { timeout: 30_000 }).toEqual(expect.arrayContaining(['Table0r0', 'Table0r119']));
    await expect.poll(made, { timeout: 30_000 }).not.toContain('Table0r60');

    expect(await list.rowCount()).toBe(120);
    expect(await list.getByRole('listitem').count()).toBe(120);
  });

  test('the items of an open branch count, also out of view', CORE, async ({ desktop }) => {
    test.slow();
    const app = await desktop.launch(wpf.launch('--generated', 'tree,Tree0,,40,'));
    const tree = app.locator('tree:Tree0');
    await expect(tree).toBeVisible();

    expect(await app.locator('treeitem:ATree0r35').isVisible()).toBe(true);
    expect(await tree.getByRole('treeitem').count()).toBe(82);
  });

  test(
    'a list in groups is counted if it has made all its shown items, and else refused',
    CORE,
    async ({ desktop }) => {
      const lists = ['groups,Open,,40,', 'groups,Closed,,40,closed', 'groups,Virtual,,40,virtual'];
      const app = await desktop.launch(wpf.launch('--generated', ...lists));

      await expect(app.locator('list:Open >> listitem')).toHaveCount(40);
      await expect(app.locator('list:Closed >> listitem')).toHaveCount(30);
      for (const part of ['listitem', 'group', 'listitem:Virtualr39'])
        expect((await failureOf(app.locator(`list:Virtual >> ${part}`).count())).code).toBe('LIMIT_EXCEEDED');
      await expect(app.locator('dialog')).toBeHidden();
    },
  );

  test('groups that are all collapsed are not taken for all that a virtual list has', CORE, async ({ desktop }) => {
    const app = await desktop.launch(wpf.launch('--generated', 'groups,Shut,,40,shut+virtual'));

    expect((await failureOf(app.locator('list:Shut >> group:Shutr39').count())).code).toBe('LIMIT_EXCEEDED');
  });

  test('a collapsed item or row is hidden, also out of view', CORE, async ({ desktop }) => {
    test.slow();
    const app = await desktop.launch(wpf.launch('--generated', 'table,List,,60,sparse', 'grid,Grid,,4,sparse'));
    const isVisible = (text: string) => app.getByText(text, { exact: true }).isVisible();
    await expect(app.locator('list:List >> listitem')).toHaveCount(30);

    for (const text of ['Listr1', 'Listr51', 'Gridr1']) expect(await isVisible(text), text).toBe(false);
    for (const text of ['Listr2', 'Listr50', 'Gridr2']) expect(await isVisible(text), text).toBe(true);
  });

  test('a row that has only just been made is not taken for a collapsed one', async ({ desktop }) => {
    const app = await desktop.launch(wpf.launch('--generated', 'grid,Grid,,600,'));
    const grid = app.locator('table:Grid');
    await expect(grid).toBeVisible();

    for (const row of [47, 470, 94, 599, 3]) expect(await grid.cell(row, 0).isVisible(), `row ${row}`).toBe(true);
  });

  test('equal items do not shift an index', CORE, async ({ desktop }) => {
    const app = await desktop.launch(wpf.launch('--generated', 'table,List,,4,equal', 'combo,Colour,,Red,equal'));

    expect((await failureOf(app.locator('list:List').selectOption({ index: 2 }))).code).toBe('LIMIT_EXCEEDED');
    expect(await app.locator('combobox:Colour').selectOption({ index: 2 })).toEqual(['Green']);
  });

  test('a check box that has been replaced does not answer for the new one', CORE, async ({ desktop }) => {
    const app = await desktop.launch(wpf.launch('--generated', 'checkbox,Sync,,false,rebuilt'));
    const box = app.locator('checkbox:Sync');
    await expect(box).toBeVisible();

    expect((await failureOf(box.check({ timeout: 5000 }))).code).toBe('NO_EFFECT');
  });

  for (const size of [2, 3, 40]) {
    test(`equal items among ${size} are not counted as one`, CORE, async ({ desktop }) => {
      const app = await desktop.launch(wpf.launch('--generated', `table,List,,${size},equal`));
      const list = app.locator('list:List');

      await list.locator(size > 2 ? 'listitem:Listr2' : 'listitem').select();

      expect(await list.rowCount()).toBe(size);
      expect((await failureOf(list.locator('listitem').count())).code).toBe('LIMIT_EXCEEDED');
      await expect(app.locator('dialog')).toBeHidden();
    });
  }
}
