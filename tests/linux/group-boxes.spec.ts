import { expect, test } from '../conformance/suite.ts';
import { gtk3App, linesOf, qtApp } from '../inline-apps.ts';

test('a Qt group box that can be checked has its controls, and a click checks it', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`group = add(QGroupBox('Legend', checkable=True, checked=False, clicked=print))
QFormLayout(group).addRow('X axis', QLineEdit(textEdited=print))
group.layout().addRow(QTextEdit())`),
  );
  const [group, field] = [app.locator('checkbox:Legend'), app.getByLabel('X axis')];
  await expect(group.getByRole('textbox')).toHaveCount(2);
  await expect(field).toBeDisabled();

  await group.click();
  await field.fill('t');
  await group.uncheck();

  await expect.poll(() => linesOf(app)).toEqual(['True', 't', 'False']);
});

test("a Qt group box's title is text, and a label inside it is not the box's", async ({ desktop }) => {
  const app = await desktop.launch(qtApp("QFormLayout(add(QGroupBox('Image size'))).addRow('Width', QSpinBox())"));

  await expect(app.getByText('Image size', { exact: true })).toHaveRole('group');
  await expect(app.window()).toContainText('Image size Width');
  await expect(app.getByLabel('Width')).toHaveRole('spinbutton');
});

test('an open GTK 3 expander still shows its label', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App("add(Gtk.Expander(label='More', expanded=True, child=Gtk.Label(label='Log')))"),
  );
  await expect(app.window()).toContainText('More Log');

  await app.getByText('More').click();

  await expect(app.getByText('Log')).toBeHidden();
});

test('a text between a nameless box and a field labels the field', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`row = QHBoxLayout(add(QWidget()))
for part in [QCheckBox(), QLabel('f(x) ='), QLineEdit()]: row.addWidget(part)`),
  );

  await expect(app.getByLabel('f(x) =')).toHaveRole('textbox');
});
