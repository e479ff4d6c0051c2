import { account, expect, expectAccount, failureOf, test } from '../conformance/suite.ts';
import { forms } from '../fixtures.ts';
import { gtk3App, linesOf } from '../inline-apps.ts';

for (const form of forms) {
  test(`dragTo fails where the drop is not accepted, and drops nothing (${form.name})`, async ({ desktop }) => {
    const app = await desktop.launch(form.launch());
    const [source, button] = [app.locator('text:Drag me'), app.locator('button:Submit')];
    await source.hover();

    expect(await failureOf(source.dragTo(button, { timeout: 4000 }))).toMatchObject({
      code: 'NO_EFFECT',
      message: expect.stringContaining('button "Submit" does not accept the drop'),
    });
    await source.dragTo(button, { force: true });
    await source.dragTo(app.locator('text:Drop here'));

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
