import type { Element } from 'paneproof';
import {
  CORE,
  descriptionOf,
  eachForm,
  expect,
  expectLatest,
  radioOf,
  test,
  unlessUnknown,
  withAllText,
} from './suite.ts';

const all = (element: Element): Element[] => [element, ...element.children.flatMap(all)];

eachForm((form) => {
  test('gives every control its role and name', CORE, async ({ app }) => {
    const bold = form.limits.includes('toggle buttons') ? 'checkbox:Bold' : 'button:Bold';
    const selectors = [
      'window:Order form',
      'menubar >> menuitem:File',
      'textbox:Name',
      'textbox[password]:Password',
      'textbox[readonly]:Serial',
      'textbox[editable]:Notes',
      'checkbox[checked=false]:Remember me',
      `${radioOf(form)}[checked]:Small`,
      `${radioOf(form)}[checked=false]:Large`,
      bold,
      'combobox[value="Red"][collapsed]:Colour',
      'spinbutton[value="1"]:Quantity',
      'slider[value="20"]:Volume',
      'progressbar:Progress',
      'list:Fruit >> listitem:Banana',
      'tree:Folders >> treeitem:Documents',
      'table:People >> columnheader:Age',
      'tablist >> tab[selected]:General',
      'tab[selected=false]:Advanced',
      'group:Billing >> button:Remove',
      'text:Ready',
    ];
    for (const selector of selectors) {
      const element = app.locator(selector);
      if (!form.limits.includes('all text') || !selector.startsWith('text:')) await expect.soft(element).toHaveCount(1);
      else await expect.soft(element).toBeVisible();
    }
    await unlessUnknown(form, 'expanded states', expect(app.locator('treeitem[collapsed]:Documents')).toHaveCount(1));
    for (const selector of ['button[disabled]:Archive', 'button[disabled=false]:Submit'])
      await unlessUnknown(form, 'disabled states', expect(app.locator(selector)).toHaveCount(1));
  });

  test('is plain JSON in which only the children of the app are windows', async ({ app }) => {
    const tree = await app.tree();

    expect(JSON.parse(JSON.stringify(tree))).toStrictEqual(tree);
    expect(tree.role).toBe('application');
    expect(all(tree).filter(({ role }) => role === 'window' || role === 'dialog')).toEqual(tree.children);
    expect(tree.children.map(({ name }) => name)).toEqual(['Order form']);
  });

  test('says what an element is and offers', async ({ app }) => {
    expect(await app.locator('textbox:Name').tree()).toMatchObject({
      role: 'textbox',
      value: '',
      ...(!form.limits.includes('descriptions') && { description: descriptionOf(form) }),
      states: expect.arrayContaining(['editable', 'focusable']),
      actions: expect.arrayContaining(form.limits.includes('semantic text') ? ['focus'] : ['setValue', 'focus']),
    });
    const { range } = await app.locator('slider:Volume').tree();
    expect(range).toEqual(form.limits.includes('range limits') ? undefined : { min: 0, max: 100, now: 20 });
    expect((await app.locator('button:Submit').tree()).actions).toContain('invoke');
    const { actions } = await app.locator('checkbox:Remember me').tree();
    expect(actions.includes('toggle')).toBe(!form.limits.includes('semantic checking'));
    await app.locator('menuitem:File').click();
    const { shortcut } = await app.locator('menuitem:New').tree();
    expect(shortcut).toBe(form.limits.includes('shortcuts') ? undefined : 'Control+N');
  });

  test('places elements inside their window, where they can be clicked', async ({ app, desktop }) => {
    const frame = await app.window().boundingBox();
    const box = await app.locator('button:Submit').boundingBox();
    if (!frame || !box) throw new Error('no bounds');
    expect(frame).toEqual((await desktop.windows()).find(({ title }) => title === 'Order form')?.bounds);
    expect(box.x).toBeGreaterThan(frame.x);
    expect(box.y + box.height).toBeLessThanOrEqual(frame.y + frame.height);

    await desktop.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await expectLatest(app, 'Submit').toBe('click Submit');
  });

  test('skips what is on another tab, and finds what is scrolled away', async ({ app }) => {
    await expect(app.locator('button:Reset')).toBeVisible();
    await expect(app.locator('checkbox:Verbose')).toHaveCount(0);
    await expect(app.locator('menuitem:Quit')).toBeHidden();
    await expect(app.locator('button[offscreen]:Item 40')).toBeVisible();
    await expect(app.locator('button:Item 40')).not.toBeInViewport();
    await expect(app.locator('button[offscreen=false]:Item 1')).toBeInViewport({ ratio: 1 });

    await app.locator('tab:Advanced').click();
    await expect(app.locator('checkbox:Verbose')).toBeVisible();
    await expect(app.locator('button:Reset')).toBeHidden();
  });

  test('shows an open menu once, in a window of its own', async ({ app }) => {
    await app.locator('menuitem:File').click();
    await app.locator('menuitem:Export').click();

    await expect(app.locator('menuitem:As text')).toHaveCount(1);
    await expect(app.locator('menuitem:Quit')).toHaveCount(1);
    await expect(app.locator('menuitem:File')).toBeExpanded();
    await expect(app.window().locator('menuitem:Quit')).toHaveCount(form.limits.includes('menu windows') ? 1 : 0);
    await expect(app.locator('window >> menu >> menuitem:As image')).toBeVisible();
    await expect(app.window()).toHaveTitle('Order form');
    expect(await app.windows()).toHaveLength(1);
  });

  test("shows an open combo box's choices once, as list items", async ({ app }) => {
    await app.locator('combobox:Colour').expand();

    await expect(app.locator('combobox:Colour')).toBeExpanded();
    await expect(app.locator('listitem:Green')).toHaveCount(1);
    await app.locator('combobox:Colour').collapse();
    await expect(app.locator('listitem:Green')).toBeHidden();
  });

  test('never reads a password', async ({ app }) => {
    const password = app.locator('textbox:Password');
    await password.fill('hunter2');
    await expectLatest(app, 'Password').toBe('change Password 7');

    expect(JSON.stringify(await app.tree({ hidden: true }))).not.toMatch(/hunter2|[●•*]{7}/);
    await expect(password.inputValue()).rejects.toMatchObject({ code: 'NOT_SUPPORTED' });
    await expect(expect(password).toBeEmpty()).rejects.toThrow('password field');
  });

  test('reads only the groups of fields that are asked for', async ({ app }) => {
    const field = app.locator('textbox:Name');
    await field.fill('Ada');
    const { role, name, nativeRole, states, bounds } = await field.tree();
    const bare = { role, name, nativeRole, states, actions: [], children: [] };

    expect(await field.tree({ include: [] })).toEqual(bare);
    expect(await field.tree({ include: ['text'] })).toEqual({ ...bare, value: 'Ada' });
    expect(all(await app.tree({ include: ['bounds'] }))).toContainEqual({ ...bare, bounds });
    await expect(app.tree({ include: ['size'] })).rejects.toThrow("include must be an array, each item one of 'text'");
  });

  test('finds the same elements with its hints as in the whole tree', async ({ desktop }) => {
    // A count also has the rows that a long table leaves out of the tree.
    const app = await desktop.launch(form.launch('--rows', '4'));
    const counts = new Map<string, number>();
    for (const { role, name } of all(await app.tree()).slice(1)) {
      const selector = `${role}:${JSON.stringify(name)}`;
      counts.set(selector, (counts.get(selector) ?? 0) + 1);
    }
    // Of the many buttons and cells that are alike, every fourth will do.
    const sample = [...counts].filter(([selector], index) => !/Item|Person|^cell/.test(selector) || index % 4 === 0);
    test.setTimeout(180_000);

    const texts = form.limits.includes('all text') ? sample.filter(([selector]) => selector.startsWith('text:')) : [];
    for (const [selector, count] of sample.filter((each) => !texts.includes(each)))
      expect.soft(await app.locator(selector).count(), selector).toBe(count);
    // Each refusal takes its whole timeout.
    for (const [selector] of texts.slice(0, 2))
      await withAllText(form, (options) => app.locator(selector).count(options));
  });
});
