/** What Chromium's tree leaves out of a page, or keeps although it is out of date. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, failureOf, messageOf, test } from '../conformance/suite.ts';
import { openPage } from '../inline-apps.ts';

test('the page is still there while the find bar has the focus', async ({ desktop }) => {
  const app = await openPage(desktop, `<h1>Error</h1><button onclick="this.textContent = 'Done'">Retry</button>`);
  await app.locator('heading:Error').click();

  await app.window().press('Control+F');

  await expect(app.locator('textbox:Find')).toBeFocused();
  expect(await app.locator('heading:Error').count()).toBe(1);
  await app.locator('button:Retry').click();
  await expect(app.locator('button:Done')).toBeVisible();
});

test('a frozen frame from another site lets no assertion pass', async ({ desktop }) => {
  const frame = `<p>Ready</p><button onclick="setTimeout(() => { for (;;); })">Freeze</button>`;
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(frame));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const app = await openPage(
      desktop,
      `<h1>Shop</h1><iframe src="http://127.0.0.1:${server.address().port}"></iframe>`,
    );
    await expect(app.getByText('Ready')).toBeVisible({ timeout: 20_000 });

    await app
      .locator('button:Freeze')
      .click({ timeout: 3000 })
      .catch(() => {});

    expect(await failureOf(app.getByText('Ready').isVisible({ timeout: 2000 }))).toMatchObject({
      code: 'APP_NOT_RESPONDING',
    });
  } finally {
    server.close().closeAllConnections();
  }
});

test('frames that are empty, covered or let the pointer through do not count as frozen', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<h1>Shop</h1><iframe></iframe><iframe srcdoc="<p>Video" style="pointer-events: none"></iframe>
    <div style="position: relative"><iframe srcdoc="<p>Below"></iframe><div style="position: absolute; inset: 0"></div></div>
    <iframe sandbox srcdoc="<p>Apart"></iframe>`,
  );

  for (const text of ['Shop', 'Video', 'Below', 'Apart']) await expect(app.getByText(text)).toBeVisible();
});

for (const [role, item] of [
  ['list', 'listitem'],
  ['listbox', 'option'],
  ['tree', 'treeitem'],
  ['grid', 'row'],
]) {
  test(`a virtual ${role} that does not give its size is not taken for whole`, async ({ desktop }) => {
    const app = await openPage(
      desktop,
      `<div id=view style="height: 200px; overflow: auto"><div id=all role=${role} aria-label=Jobs style="height: 20000px; position: relative"></div></div>
      <ul aria-label=Links style="height: 5000px"><li>Home<li>Help</ul>
      <script>
        (view.onscroll = () => all.innerHTML = Array.from({ length: 12 }, (_, at) => at + Math.floor(view.scrollTop / 20))
          .map((row) => '<div role=${item} style="position: absolute; height: 20px; top: ' + row * 20 + 'px">${item === 'row' ? '<span role=gridcell>' : ''}Job ' + row + '${item === 'row' ? '</span>' : ''}</div>').join(''))();
      </script>`,
    );
    await expect(app.getByText('Job 3')).toBeVisible();

    expect(await messageOf(expect(app.getByText('Job 500')).toBeHidden())).toContain('only some of its items');
    await expect(app.locator('list:Links >> listitem')).toHaveCount(2);
  });
}

test('a disabled select has its value, or refuses to give it', async ({ desktop }) => {
  const options = '<option>Red<option selected>Blue';
  const app = await openPage(
    desktop,
    `<select disabled id=flat>${options}</select><select disabled id=grouped><option>None<optgroup label=Colours>${options}</select>`,
  );

  await expect(app.locator('#flat')).toHaveValue('Blue');
  expect(await failureOf(app.locator('#grouped').inputValue())).toMatchObject({ code: 'NOT_SUPPORTED' });
});

test('the cells of a disabled grid are disabled', async ({ desktop }) => {
  const app = await openPage(desktop, '<table role=grid aria-disabled=true><tr><td>Ada</table>');

  await expect(app.locator('cell:Ada')).toBeDisabled();
});

test('a list box with a hidden option has only its shown ones', async ({ desktop }) => {
  const app = await openPage(desktop, '<select size=3><option>Red<option hidden>Green<option>Blue</select>');

  await expect(app.locator('listitem')).toHaveText(['Red', 'Blue']);
  expect(await app.locator('list').selectOption('Blue')).toEqual(['Blue']);
});

for (const total of [9, 5000]) {
  test(`a table that shows one page of its ${total} rows is read, and its count is refused`, async ({ desktop }) => {
    const row = (at: number) => `<tr aria-rowindex=${at + 1}><td>Order ${at}<td>open`;
    const app = await openPage(
      desktop,
      `<table aria-rowcount=${total}><tr><th>Name<th>State${row(1)}${row(2)}</table>`,
    );

    await expect(app.locator('table >> cell:Order 2')).toBeVisible();
    expect(await failureOf(app.locator('row').count())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
    expect(await failureOf(app.getByText('Order 7').isVisible())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
    await expect(app.locator('tabpanel')).toBeHidden();
  });
}
