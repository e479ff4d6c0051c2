import { expect, test } from '../conformance/suite.ts';
import { gtk3App, linesOf } from '../inline-apps.ts';

const files = gtk3App(`from gi.repository import Gdk
store, targets = Gtk.ListStore(str), [Gtk.TargetEntry.new('text/uri-list', 0, 0)]
for name in ['a.txt', 'docs', 'b.txt']: store.append([name])
view = add(Gtk.TreeView(model=store))
view.append_column(Gtk.TreeViewColumn('Name', Gtk.CellRendererText(), text=0))
view.enable_model_drag_source(Gdk.ModifierType.BUTTON1_MASK, targets, Gdk.DragAction.COPY)
view.enable_model_drag_dest(targets, Gdk.DragAction.COPY)
view.connect('drag-data-get', lambda _, context, data, *rest: data.set_uris(['file:///a.txt']))
view.connect('drag-data-received', lambda _, context, x, y, *rest: print(store[view.get_dest_row_at_pos(x, y)[0]][0]))`);

for (const steps of [undefined, 1]) {
  test(`a row of a GTK 3 list is dropped on the next one each time (${steps ?? 'the usual'} steps)`, async ({
    desktop,
  }) => {
    const app = await desktop.launch(files);

    for (let count = 1; count <= 5; count++) {
      await app.locator('cell:a.txt').dragTo(app.locator('cell:docs'), { steps });
      await expect.poll(() => linesOf(app)).toEqual(Array(count).fill('docs'));
    }
  });
}

test("a target that the source's window covers gets the drop", async ({ desktop }) => {
  const [source, target] = [await desktop.launch(files), await desktop.launch(files)];
  for (const app of [source, target]) await app.window().move({ x: 100, y: 100 });

  await source.locator('cell:a.txt').dragTo(target.locator('cell:b.txt'));

  await expect.poll(() => linesOf(target)).toEqual(['b.txt']);
  expect(linesOf(source)).toEqual([]);
});
