/** WebKitGTK views in GTK apps. What is in a page is in web-content.spec.ts. */
import { BRIEFLY, expect, failureOf, messageOf, test } from '../conformance/suite.ts';
import { webkit } from '../fixtures.ts';
import { openIn } from '../forms/pages.ts';
import { gtk3App, gtk4App, linesOf } from '../inline-apps.ts';
import { descendantsOf } from '../soak/census.ts';

/** `view(name)` makes a view whose page has a button of that name. */
const withViews = (body: string) =>
  gtk3App(`gi.require_version('WebKit2', '4.1')
from gi.repository import WebKit2
window.set_default_size(400, 400)
def view(name):
  view = WebKit2.WebView(vexpand=True)
  view.connect('notify::title', lambda *_: view.get_title() and print(view.get_title()))
  view.load_html(f'<button onclick="document.title = this.textContent">{name}</button>')
  return view
${body}`);

test('a page stands among the widgets around its view', { tag: '@core' }, async ({ desktop }) => {
  const app = await desktop.launch(withViews(`add(Gtk.Button(label='Back')); add(view('Pay'))`));

  await expect(app.locator('button')).toHaveText(['Back', 'Pay']);
  await app.locator('button:Pay').click();

  await expect.poll(() => linesOf(app)).toEqual(['Pay']);
});

test('a page that the app has made editable does not count as read-only', async ({ desktop }) => {
  const app = await desktop.launch(withViews("add(view('One')).set_editable(True)"));

  expect(await messageOf(app.locator('document').isEditable())).toContain('does not tell accessibility');
});

test('the page on another tab is hidden', async ({ desktop }) => {
  const app = await desktop.launch(
    withViews(`tabs = add(Gtk.Notebook())
for name in ('One', 'Two'): tabs.append_page(view(name), Gtk.Label(label=name))`),
  );
  await expect(app.locator('button')).toHaveText(['One']);

  await app.locator('tab:Two').click();

  await expect(app.locator('button')).toHaveText(['Two']);
  await app.locator('button:Two').click();
  await expect.poll(() => linesOf(app)).toEqual(['Two']);
});

test('a view that has given its place to a widget is hidden', async ({ desktop }) => {
  const app = await desktop.launch(
    withViews(`page = add(view('Pay'))
add(Gtk.Button(label='Hide', vexpand=True)).connect('clicked', lambda _: page.hide())`),
  );
  await expect(app.locator('button:Pay')).toBeVisible();

  await app.locator('button:Hide').click();

  await expect(app.locator('button:Pay')).toBeHidden();
});

for (const [where, layout] of Object.entries({
  'in a box': `page = add(view('Pay'))`,
  'in a split pane': `panes, page = add(Gtk.Paned()), view('Pay')
panes.pack1(page, True); panes.pack2(Gtk.TextView(), True)`,
  'in a grid': `grid, page = add(Gtk.Grid()), view('Pay')
grid.attach(page, 0, 0, 1, 1); page.set_hexpand(True); grid.attach(Gtk.Label(label='Note', vexpand=True), 0, 1, 1, 1)`,
})) {
  test(`the page of a hidden view ${where} is neither visible nor clicked`, async ({ desktop }) => {
    const app = await desktop.launch(
      withViews(`add(Gtk.Button(label='Hide')).connect('clicked', lambda _: page.hide())\n${layout}`),
    );
    const pay = app.locator('button:Pay');
    await expect(pay).toBeVisible();

    await app.locator('button:Hide').click();

    await expect(expect(pay).toBeVisible(BRIEFLY)).rejects.toThrow();
    await expect(pay.click(BRIEFLY)).rejects.toThrow();
  });
}

test('a view that has no page yet is not taken for empty', async ({ desktop }) => {
  const app = await desktop.launch(withViews(`add(Gtk.Button(label='Back')); add(WebKit2.WebView(vexpand=True))`));
  await expect(app.locator('button:Back')).toBeVisible({ timeout: 15_000 });

  expect(await messageOf(expect(app.locator('button:Pay')).toBeHidden(BRIEFLY))).toContain(
    'may hold more than can be read',
  );
});

test('a view whose process has crashed is not taken for empty', async ({ desktop }) => {
  const app = await desktop.launch(withViews(`add(view('Pay'))`));
  await expect(app.locator('button:Pay')).toBeVisible();

  for (const { pid, command } of descendantsOf(app.pid))
    if (command.includes('WebKitWebProcess')) process.kill(pid, 'SIGKILL');

  expect(await messageOf(expect(app.locator('button:Pay')).toBeHidden({ timeout: 3000 }))).toContain(
    'may hold more than can be read',
  );
});

test('text that WebKit leaves out is not taken for absent', async ({ desktop }) => {
  const app = await openIn(
    webkit,
    desktop,
    `<main style="display: flex"><span>Payment failed</span><button>Retry</button></main><p>Ready</p>`,
  );
  await expect(app.getByText('Ready')).toBeVisible();

  expect(await failureOf(app.getByText('Payment failed').isVisible(BRIEFLY))).toMatchObject({ code: 'NOT_SUPPORTED' });
  expect(await messageOf(expect(app.locator('main')).not.toContainText('failed', BRIEFLY))).toContain(
    'leaves some text out',
  );
  await expect(app.locator('paragraph')).not.toContainText('failed');
  await expect(app.locator('button:Pay')).toBeHidden();
});

test('under GTK 4 a view that passes no page on is not taken for empty', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk4App(`gi.require_version('WebKit', '6.0')
from gi.repository import WebKit
add(Gtk.Button(label='Back'))
add(WebKit.WebView(vexpand=True)).load_html('<button>Pay</button>')`),
  );
  await expect(app.locator('button:Back')).toBeVisible({ timeout: 15_000 });

  for (const locator of [app.locator('button:Pay'), app.getByText('Pay')])
    expect(await messageOf(expect(locator).toBeHidden(BRIEFLY))).toContain('may hold more than can be read');
  expect(await failureOf(app.locator('button').count(BRIEFLY))).toMatchObject({ code: 'NOT_SUPPORTED' });
});

test('under GTK 4 a view is not taken for empty where WebKit is loaded late', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk4App(`def load(button):
  gi.require_version('WebKit', '6.0')
  from gi.repository import WebKit
  add(WebKit.WebView(height_request=100)).load_html('<button>Pay</button>')
  button.set_label('Loaded')
add(Gtk.Button(label='Load')).connect('clicked', load)`),
  );

  await app.locator('button:Load').click();

  await expect(app.locator('button:Loaded')).toBeVisible({ timeout: 15_000 });
  expect(await messageOf(expect(app.locator('button:Pay')).toBeHidden(BRIEFLY))).toContain('may be a WebKit view');
});

test("a page's confirm() is answered by OCR, and a call on the page says that it is blocked", async ({ desktop }) => {
  const app = await desktop.launch(
    withViews(`add(view('')).load_html('<button onclick="this.textContent = confirm(1)">Ask</button>')`),
  );
  await app.locator('button:Ask').click();

  await expect(app.getByOcrText('Cancel')).toBeVisible({ timeout: 30_000 });
  expect(await messageOf(expect(app.locator('button:OK')).toBeHidden())).toContain('while alert() or confirm() shows');
  expect(await messageOf(app.locator('button:OK').click({ timeout: 5000 }))).toContain(
    'while alert() or confirm() shows',
  );
  await app.getByOcrText('Cancel').click({ timeout: 30_000 });

  await expect(app.getByRole('button')).toHaveText('false');
});
