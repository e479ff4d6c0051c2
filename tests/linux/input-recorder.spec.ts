import { targetOf } from '../../dist/engine/index.js';
import { expect, test } from '../conformance/suite.ts';
import { gtk3App } from '../inline-apps.ts';

const DIALOGS = 50;

test('the recorder hears each click that closes a dialog', { tag: '@long' }, async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`
def ask(_):
  dialog = Gtk.Dialog(title='Question', transient_for=window, modal=True)
  dialog.add_button('OK', 1)
  dialog.run()
  dialog.destroy()
add(Gtk.Button(label='Ask')).connect('clicked', ask)`),
  );
  const listening = new AbortController();
  let presses = 0;
  await targetOf(app, 'the app').app.run.subscribe(
    'input',
    ({ type }) => type === 'press' && presses++,
    listening.signal,
  );

  for (let dialogs = 0; dialogs < DIALOGS; dialogs++) {
    await app.locator('button:Ask').click();
    await app.locator('button:OK').hover();
    await desktop.mouse.down();
    await desktop.mouse.up();
    await expect(app.locator('button:OK')).toBeHidden();
  }

  await expect.poll(() => presses).toBe(2 * DIALOGS);
  listening.abort();
});
