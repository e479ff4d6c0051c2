/** A restore does not vouch for a row that was changed out of the state's view. */
import { expect, failureOf, test } from '../conformance/suite.ts';
import { gtk4App, qtApp } from '../inline-apps.ts';

test('an edit of a row out of view fails the restore, and a selection is put back', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`table = add(QTableWidget(200, 2), 'Orders')
table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
for row in range(200): table.setItem(row, 0, QTableWidgetItem(f'Order {row}'))
table.selectRow(0)`),
  );
  const far = app.locator('table:Orders').cell(40, 0);
  const state = await app.captureState();

  await far.click();
  await app.restoreState(state);
  await far.fill('Changed');

  const failure = await failureOf(app.restoreState(state));
  expect(failure).toMatchObject({ code: 'RESTORE_FAILED' });
  expect(failure.message).toContain('table:Orders row 40\n      it was edited');
  expect(await app.diffState(await app.captureState())).toEqual([]);
});

test('a choice of a row fails the restore where the selection cannot be read', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk4App(`factory = Gtk.SignalListItemFactory()
factory.connect('bind', lambda _, item: item.set_child(Gtk.Label(label=item.get_item().get_string())))
model = Gtk.MultiSelection.new(Gtk.StringList.new([f'Order {row}' for row in range(1000)]))
add(Gtk.ScrolledWindow(child=Gtk.ListView(model=model, factory=factory), min_content_height=200))`),
  );
  const state = await app.captureState();

  await app.locator('list').cell(40, 0).click();

  expect((await failureOf(app.restoreState(state))).message).toContain('it was acted on');
});
