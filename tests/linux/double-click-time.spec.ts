import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from '../conformance/suite.ts';
import { gtk3App, linesOf } from '../inline-apps.ts';

/** Serves one XSETTINGS entry, as a desktop's settings manager does. */
const MANAGER = `
const name = 'Net/DoubleClickTime';
const data = Buffer.alloc(44);
data.writeUInt32LE(1, 8);
data.writeUInt16LE(name.length, 14);
data.write(name, 16);
data.writeInt32LE(1500, 40);
require('x11').createClient((_, { client, screen: [{ root }] }) =>
  client.InternAtom(false, '_XSETTINGS_S0', (_, selection) =>
    client.InternAtom(false, '_XSETTINGS_SETTINGS', (_, settings) => {
      const window = client.AllocID();
      client.CreateWindow(window, root, 0, 0, 1, 1);
      client.ChangeProperty(0, window, settings, settings, 8, data);
      client.SetSelectionOwner(window, selection);
      client.GetSelectionOwner(selection, () => console.log('ready'));
    })));`;

test('two clicks stay two clicks on a desktop with a long double-click time', async ({ desktop }) => {
  const manager = execFile(process.execPath, ['-e', MANAGER], { env: { ...process.env, ...desktop.env } });
  try {
    await once(manager.stdout, 'data');
    const app = await desktop.launch(
      gtk3App(`print(Gtk.Settings.get_default().props.gtk_double_click_time)
add(Gtk.Entry(), 'Name').connect('button-press-event', lambda _, event: print(event.type.value_nick))`),
    );

    for (let clicks = 0; clicks < 3; clicks++) await app.locator('textbox:Name').click();

    await expect.poll(() => linesOf(app)).toEqual(['1500', 'button-press', 'button-press', 'button-press']);
  } finally {
    manager.kill();
  }
});
