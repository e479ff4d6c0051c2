/** What the forms do not have: a validation message, a pane that cuts without scrolling, a password that is shown. */
import { expect, test } from 'paneproof/playwright';

const QT = `
from PyQt6.QtWidgets import QApplication, QFrame, QPushButton, QWidget
app = QApplication([])
window = QWidget()
window.resize(300, 200)
pane = QFrame(window, accessibleName='Narrow')
pane.setGeometry(0, 0, 100, 100)
QPushButton('Half', pane).setGeometry(50, 0, 100, 30)
QPushButton('Beyond', pane).setGeometry(150, 50, 100, 30)
QPushButton('Edge', window).setGeometry(275, 150, 100, 30)
window.show()
app.exec()`;

const GTK = `
import gi
gi.require_version('Gtk', '3.0')
from gi.repository import Atk, Gtk
age, error, echo = Gtk.Entry(), Gtk.Label(label='Give a number'), Gtk.Label()
secret, show = Gtk.Entry(visibility=False), Gtk.CheckButton(label='Show')
age.get_accessible().set_name('Age')
age.get_accessible().add_relationship(Atk.RelationType.ERROR_MESSAGE, error.get_accessible())
secret.get_accessible().set_name('Secret')
secret.connect('changed', lambda _: echo.set_text('Got ' + secret.get_text()))
show.connect('toggled', lambda _: (secret.set_visibility(True), secret.set_text('made by the app')))
window, box = Gtk.Window(), Gtk.Box()
for each in (age, error, secret, show, echo):
    box.add(each)
window.add(box)
window.connect('destroy', Gtk.main_quit)
window.show_all()
Gtk.main()`;

const python = (source: string) => ({ command: '/usr/bin/python3', args: ['-c', source] });

test('diagnose says how much shows where scrolling does not help', async ({ desktop }) => {
  const app = await desktop.launch(python(QT));
  const clipped = { kind: 'clipped', by: expect.stringContaining('"Narrow"'), scrollingHelps: false };
  expect(await app.locator('button:Half').diagnose()).toMatchObject({
    usable: true,
    problems: [{ ...clipped, visible: 0.5 }],
  });
  expect(await app.locator('button:Beyond').diagnose()).toMatchObject({
    usable: false,
    problems: [{ ...clipped, visible: 0 }],
  });
  expect((await app.locator('button:Edge').diagnose()).problems).toMatchObject([
    { ...clipped, by: expect.stringMatching(/^window/), visible: 0.25 },
  ]);
});

test('diagnose gives the validation message, and events no password that is echoed or shown', async ({ desktop }) => {
  const app = await desktop.launch(python(GTK));
  expect(String(await app.locator('textbox:Age').diagnose())).toContain('validation message: "Give a number"');

  const recording = await app.recordEvents({ types: ['value'] });
  await app.locator('textbox:Secret').fill('correct horse');
  const echoed = await recording.drain();
  expect(echoed.events).toContainEqual(expect.objectContaining({ property: 'name', after: 'Got •••' }));
  await app.locator('checkbox:Show').check();
  const { events } = await recording.stop();
  expect(JSON.stringify([echoed, events])).not.toContain('horse');
  const own = events.filter(({ name }) => name === 'Secret');
  expect(own.length).toBeGreaterThan(0);
  expect(JSON.stringify(own)).not.toMatch(/before|after/);
});
