import { descriptionOf, eachForm, expect, messageOf, radioOf, test, unlessUnknown } from './suite.ts';

const ONCE = { timeout: 1 };

eachForm((form) => {
  test('each matcher passes on what is true, and fails on what is not', async ({ app }) => {
    test.setTimeout(90_000);
    const at = (selector: string) => app.locator(selector);
    await at('textbox:Name').focus();
    const fruit = at('list:Fruit >> listitem');
    // The matcher, a locator on which it holds, one on which it does not, and its arguments.
    const table = [
      ['toBeVisible', at('button:Submit'), at('checkbox:Verbose')],
      ['toBeHidden', at('checkbox:Verbose'), at('button:Submit')],
      ['toBeEnabled', at('button:Submit'), at('button:Archive')],
      ['toBeDisabled', at('button:Archive'), at('button:Submit')],
      ['toBeChecked', at(`${radioOf(form)}:Small`), at('checkbox:Remember me')],
      ['toBeFocused', at('textbox:Name'), at('textbox:Code')],
      ['toBeEditable', at('textbox:Name'), at('textbox:Serial')],
      ['toBeEmpty', at('textbox:Name'), at('list:Fruit')],
      ['toBeSelected', at('tab:General'), at('tab:Advanced')],
      ['toBeInViewport', at('button:Item 1'), at('button:Item 40')],
      ['toHaveText', at('text:Ready'), at('text:Pad'), ' Ready '],
      ['toHaveText', fruit, fruit.first(), ['Apple', /^B/, 'Cherry']],
      ['toContainText', at('list:Fruit'), at('text:Pad'), 'nana'],
      ['toContainText', fruit, fruit.last(), ['pp', 'err']],
      ['toHaveValue', at('textbox:Serial'), at('textbox:Locked'), /^SN/],
      ['toHaveCount', fruit, at('tab'), 3],
      ['toHaveTitle', app.window(), at('text:Pad'), /form$/],
      ['toHaveRole', at('*:Submit'), at('text:Pad'), 'button'],
      ['toHaveAccessibleName', at(`${radioOf(form)}[checked]`), at('text:Pad'), 'Small'],
      ['toHaveAccessibleDescription', at('textbox:Name'), at('textbox:Code'), descriptionOf(form)],
    ] as const;

    for (const [matcher, yes, no, ...args] of table) {
      if (matcher === 'toHaveAccessibleDescription' && form.limits.includes('descriptions')) {
        for (const assertion of [expect(yes), expect(yes).not])
          await expect(assertion[matcher](...args)).rejects.toMatchObject({ code: 'NOT_SUPPORTED' });
        continue;
      }
      if (form.limits.includes('disabled states') && /abled$/.test(matcher)) {
        for (const claim of [expect(yes), expect(yes).not, expect(no), expect(no).not])
          await unlessUnknown(form, 'disabled states', claim[matcher]());
        continue;
      }
      await expect(yes)[matcher](...args);
      const denial = expect(no).not[matcher](...args);
      await (/Text$/.test(matcher) && Array.isArray(args[0]) ? unlessUnknown(form, 'unlisted text', denial) : denial);
      await expect(expect(no)[matcher](...args, ONCE), `${matcher} on ${no}`).rejects.toThrow();
      await expect(expect(yes).not[matcher](...args, ONCE), `not.${matcher} on ${yes}`).rejects.toThrow();
    }
  });

  test('matchers take their options', async ({ app }) => {
    await expect(app.locator('checkbox:Verbose')).toBeVisible({ visible: false });
    await unlessUnknown(form, 'disabled states', expect(app.locator('button:Archive')).toBeEnabled({ enabled: false }));
    await expect(app.locator(`${radioOf(form)}:Large`)).toBeChecked({ checked: false });
    await unlessUnknown(
      form,
      'expanded states',
      expect(app.locator('treeitem:Documents')).toBeExpanded({ expanded: false }),
    );
    await expect(app.locator('text:Ready')).toHaveText('READY', { ignoreCase: true });
    await expect(app.locator('text:Ready')).not.toHaveText(/READY/i, { ignoreCase: false });

    expect(await messageOf(expect(app.locator('text:Ready')).toBeVisible({ timeuot: 1 }))).toContain(
      'unknown option "timeuot". Did you mean "timeout"?',
    );
  });

  test('a matcher waits for the app', async ({ app }) => {
    await app.locator('button:Unlock').click();
    await unlessUnknown(form, 'disabled states', expect(app.locator('button:Archive')).toBeEnabled());

    await app.locator('button:Add later').click();
    await expect(app.locator('button:Late')).toBeVisible();
  });

  test('a matcher is strict', async ({ app }) => {
    expect(await messageOf(expect(app.locator('button:Remove')).toBeVisible())).toContain(
      'button:Remove matches 2 elements',
    );
  });

  test('waitFor waits for each state', async ({ app }) => {
    await app.locator('button:Add later').click();
    await app.locator('button:Late').waitFor();
    await app.locator('button:Late').waitFor({ state: 'attached' });

    await app.locator('button:Details').click();
    await app.locator('button:Done').click();
    await app.locator('button:Done').waitFor({ state: 'hidden' });
    await app.locator('button:Never').waitFor({ state: 'detached' });
    await expect(app.locator('button:Late').waitFor({ state: 'hidden', timeout: 500 })).rejects.toThrow(
      'waiting for button:Late to be hidden',
    );
  });
});
