import { account, expect, expectAccount, failureOf, test } from '../conformance/suite.ts';
import { forms } from '../fixtures.ts';
import { gtk3App, linesOf } from '../inline-apps.ts';

for (const form of forms) {
  test(`dragTo fails where the drop is not accepted, and drops nothing (${form.name})`, async ({ desktop }) => {
    const app = await desktop.launch(form.launch());
    const [source, button] = [app.locator('text:Drag me'), app.locator('button:Submit')];
    await source.hover();
    const isUnanswered = form.limits.includes('drop answers');

    expect(await failureOf(source.dragTo(button, { timeout: 4000 }))).toMatchObject(
      isUnanswered
        ? { code: 'NOT_SUPPORTED', message: expect.stringContaining('does not show whether it takes a drop') }
        : { code: 'NO_EFFECT', message: expect.stringContaining('button "Submit" does not accept the drop') },
    );
    await source.dragTo(button, { force: true });
    await source.dragTo(app.locator('text:Drop here'), { force: isUnanswered });

    await expectAccount(app, 'Drop here').toEqual(['drop Drop here']);
    expect(account(app)).not.toContain('click Submit');
  });
}

test('dragTo waits for a target that accepts late', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`from gi.repository import Gdk
source, target = add(Gtk.Button(label='File')), add(Gtk.Button(label='Folder'))
source.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.MOVE)
source.drag_source_add_text_targets()
target.drag_dest_set(Gtk.DestDefaults(0), [], Gdk.DragAction.MOVE)
moves = []
def motion(_, context, x, y, time):
  moves.append(time)
  Gdk.drag_status(context, Gdk.DragAction.MOVE if len(moves) > 20 else Gdk.DragAction(0), time)
  return True
target.connect('drag-motion', motion)
target.connect('drag-drop', lambda _, context, x, y, time: (print('dropped'), context.finish(True, False, time), True)[2])`),
  );

  await app.locator('button:File').dragTo(app.locator('button:Folder'));

  await expect.poll(() => linesOf(app)).toEqual(['dropped']);
});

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

test("a press waits until a drag's icon has flown back, which GTK shows only for an instant of each frame", async ({
  desktop,
}) => {
  const app = await desktop.launch(
    gtk3App(`from gi.repository import Gdk
icon, frames = Gtk.Window(type=Gtk.WindowType.POPUP, type_hint=Gdk.WindowTypeHint.DND), [0]
def frame():
  icon.show(); icon.get_display().sync(); icon.hide()
  frames[0] -= 1
  return frames[0] > 0
def fly(_):
  frames[0] = 60
  frame()
  GLib.timeout_add(17, frame)
add(Gtk.Button(label='Fly')).connect('clicked', fly)
add(Gtk.Button(label='Next')).connect('pressed', lambda _: print(frames[0], 'frames left'))`),
  );

  await app.locator('button:Fly').click();
  await app.locator('button:Next').click();

  await expect.poll(() => linesOf(app)).toEqual(['0 frames left']);
});

test("a target that the source's window covers gets the drop", async ({ desktop }) => {
  const [source, target] = [await desktop.launch(files), await desktop.launch(files)];
  for (const app of [source, target]) await app.window().move({ x: 100, y: 100 });

  await source.locator('cell:a.txt').dragTo(target.locator('cell:b.txt'));

  await expect.poll(() => linesOf(target)).toEqual(['b.txt']);
  expect(linesOf(source)).toEqual([]);
});
