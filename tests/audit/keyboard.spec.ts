import { audit } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { gtk3App } from '../inline-apps.ts';

test('a tooltip that the app keeps showing does not stop the walk with Tab', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`from gi.repository import Atk, Gdk
first, skipped, last = (add(Gtk.Button(label=label)) for label in ('First', 'Skipped', 'Last'))
box.set_focus_chain([first, last])
tip = Gtk.Window(type=Gtk.WindowType.POPUP, type_hint=Gdk.WindowTypeHint.TOOLTIP, child=Gtk.Label(label='Required'))
tip.get_accessible().set_role(Atk.Role.TOOL_TIP)
tip.move(0, 0)
tip.show_all()`),
  );
  await expect(app.locator('button:First')).toBeFocused();
  await expect(app.getByRole('tooltip')).toBeVisible();

  const { violations, review } = await audit(app, { keyboard: true });

  expect(review.filter(({ rule }) => rule === 'keyboard-unreachable')).toEqual([]);
  expect(violations).toContainEqual(expect.objectContaining({ rule: 'keyboard-unreachable', name: 'Skipped' }));
});
