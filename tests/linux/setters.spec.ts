/** A setter acts as a user would, once, and succeeds only if the wanted value is there. */
import { expect, failureOf, messageOf, test } from '../conformance/suite.ts';
import { gtk3App, gtk4App, linesOf, openPage, qtApp } from '../inline-apps.ts';

const briefly = { timeout: 2000 };
const holding = (text: string) => ({ code: 'NO_EFFECT', message: expect.stringContaining(`holds "${text}"`) });

test('a control that answers late gets one click', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<script>const flip = (e, key) => { log.append(e.textContent + ';'); setTimeout(() => e[key] = String(e[key] != 'true'), 3000) }</script>
    <button aria-expanded=false onclick="flip(this, 'ariaExpanded')">More</button>
    <ul role=listbox aria-multiselectable=true><li role=option aria-selected=false onclick="flip(this, 'ariaSelected')">Red</li></ul>
    <div role=checkbox aria-checked=false tabindex=0 onclick="flip(this, 'ariaChecked')">Sync</div><p id=log>Clicks:</p>`,
  );

  await app.locator('button:More').expand();
  await app.locator('listitem:Red').select();
  await app.locator('checkbox:Sync').check();

  expect(await app.locator('#log').textContent()).toBe('Clicks:More;Red;Sync;');
});

test('a box of three states is clicked through the third', async ({ desktop }) => {
  const app = await desktop.launch(qtApp("add(QCheckBox('All', tristate=True)).stateChanged.connect(print)"));

  await app.locator('checkbox:All').check();

  await expect.poll(() => linesOf(app)).toEqual(['1', '2']);
});

test('fill fails on a text that was cut or replaced, and takes one that was formatted', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`add(Gtk.Entry(max_length=5), 'Zip')
def rewrite(name, how):
  add(Gtk.Entry(), name).connect('changed', lambda e: e.get_text() != how(e.get_text()) and GLib.idle_add(e.set_text, how(e.get_text())))
rewrite('Count', lambda text: text if text.isdigit() else '0')
rewrite('Price', lambda text: f'{int(text):,.2f}' if text.isdigit() else text)
steps = add(Gtk.Scale.new_with_range(0, 0, 100, 10), 'Steps')
steps.connect('value-changed', lambda s: s.set_value(round(s.get_value(), -1)))`),
  );

  expect(await failureOf(app.locator('textbox:Zip').fill('1234567890', briefly))).toMatchObject(holding('12345'));
  expect(await failureOf(app.locator('textbox:Count').fill('abc', briefly))).toMatchObject(holding('0'));
  expect(await failureOf(app.locator('slider:Steps').fill('33', briefly))).toMatchObject(holding('30'));
  await app.locator('textbox:Price').fill('1234');
  await expect(app.locator('textbox:Price')).toHaveValue('1,234.00');
});

test('fill on a cell fails if the app stores another value, and follows a row that is sorted away', async ({
  desktop,
}) => {
  const app = await desktop.launch(
    gtk3App(`store, cell = Gtk.ListStore(str), Gtk.CellRendererText(editable=True)
for name in ['Ada', 'Bob']: store.append([name])
store.set_sort_column_id(0, 0)
cell.connect('edited', lambda _, row, text: store.set_value(store[row].iter, 0, text[:5]))
add(Gtk.TreeView(model=store)).append_column(Gtk.TreeViewColumn('Name', cell, text=0))`),
  );
  const table = app.locator('table');

  await table.cell(0, 0).fill('Zoe');
  const failure = await failureOf(table.cell(0, 0).fill('Bartholomew', { timeout: 4000 }));

  expect(failure).toMatchObject({ code: 'NO_EFFECT', message: expect.stringContaining('shows "Barth"') });
  await expect(table.locator('cell')).toHaveText(['Barth', 'Zoe']);
});

const DIGITS_ONLY = `def check(field, text, *_):
  print('edited')
  if not text.isdigit(): field.stop_emission_by_name('insert-text')`;
const VALIDATED = {
  Qt: qtApp(`field = add(QLineEdit(), 'Count')
field.setValidator(QIntValidator(0, 99))
field.textEdited.connect(lambda _: print('edited'))`),
  'GTK 3': gtk3App(`${DIGITS_ONLY}\nadd(Gtk.Entry(), 'Count').connect('insert-text', check)`),
  'GTK 4': gtk4App(`${DIGITS_ONLY}\nadd(Gtk.Entry(), 'Count').get_delegate().connect('insert-text', check)`),
};

for (const [toolkit, options] of Object.entries(VALIDATED)) {
  test(`fill goes through the validator and the edit signal of ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);

    expect(await failureOf(app.locator('textbox:Count').fill('abc', briefly))).toMatchObject(holding(''));
    await app.locator('textbox:Count').fill('42');

    expect(linesOf(app)).toContain('edited');
  });
}

test('fill takes no completion, and leaves no list of them open', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`modes, keep = QCompleter.CompletionMode, []
for name, mode in [('From', modes.InlineCompletion), ('To', modes.PopupCompletion)]:
  keep.append(QCompleter(['Paris'], completionMode=mode))
  add(QLineEdit(), name).setCompleter(keep[-1])
add(QPushButton('Go')).clicked.connect(lambda: print(*[field.text() for field in window.findChildren(QLineEdit)]))`),
  );

  await app.locator('textbox:From').fill('Par');
  await app.locator('textbox:To').fill('Pa');
  await app.locator('button:Go').click();

  await expect.poll(() => linesOf(app)).toEqual(['Par Pa']);
});

for (const input of ['auto', 'semantic'] as const) {
  test(`a number is not read from text in the app's locale (${input})`, async ({ desktop }) => {
    const app = await desktop.launch(
      qtApp(`spin = add(QSpinBox(maximum=9999, value=1000, locale=QLocale('de_DE')), 'Count')
spin.setGroupSeparatorShown(True)
spin.valueChanged.connect(print)`),
    );
    await expect(app.locator('spinbutton:Count')).toHaveValue('1.000');

    await app.locator('spinbutton:Count').fill('1', { input });

    await expect.poll(() => linesOf(app)).toEqual(['1']);
  });
}

test('real input stops a slider whose steps do not add up exactly', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`scale = add(Gtk.Scale(adjustment=Gtk.Adjustment(upper=1, step_increment=0.1), draw_value=False, round_digits=-1))
scale.connect('button-press-event', lambda *_: scale.grab_focus() or True)
scale.connect('value-changed', lambda _: print(scale.get_value()))`),
  );

  await app.locator('slider').fill('0.3', { input: 'physical' });

  await expect.poll(() => linesOf(app)).toEqual(['0.1', '0.2', '0.30000000000000004']);
});

for (const input of ['auto', 'semantic'] as const) {
  test(`fill fails on a password that is cut or rejected (${input})`, async ({ desktop }) => {
    const app = await desktop.launch(
      qtApp(`short, pin = add(QLineEdit(maxLength=4), 'Short'), add(QLineEdit('12'), 'PIN')
pin.setValidator(QIntValidator())
for field in short, pin: field.setEchoMode(QLineEdit.EchoMode.Password)`),
    );
    await app.locator('textbox:Short').fill('é😀', { input });

    for (const name of ['Short', 'PIN']) {
      expect(await failureOf(app.locator(`textbox:${name}`).fill('hunter2', { input, timeout: 3000 }))).toMatchObject({
        code: 'NO_EFFECT',
        message: expect.stringContaining('holds fewer characters than the password has'),
      });
    }
  });

  test(`fill leaves a read-only Qt spin box as it is (${input})`, async ({ desktop }) => {
    const app = await desktop.launch(
      qtApp(`for name in 'Price', 'Total':
  box = add(QDoubleSpinBox(prefix='$ ', suffix=' each', readOnly=name == 'Total'), name)
  box.valueChanged.connect(lambda value, name=name: print(name, value))`),
    );
    const total = app.locator('spinbutton:Total');

    expect(await failureOf(total.fill('3', { input, timeout: 3000 }))).toMatchObject({ code: 'NO_EFFECT' });
    expect(await failureOf(total.isEditable())).toMatchObject({ code: 'NOT_SUPPORTED' });
    await app.locator('spinbutton:Price').fill('4', { input });

    await expect.poll(() => linesOf(app)).toEqual(['Price 4.0']);
  });
}

test('a control that is rebuilt with its old state has not taken the action, and one that is removed has', async ({
  desktop,
}) => {
  const app = await openPage(
    desktop,
    `<script>const rebuild = (e, html) => e.outerHTML = html ?? e.outerHTML</script>
    <input type=checkbox aria-label=Refused onchange="rebuild(this)">
    <input aria-label=Code oninput="rebuild(this)">
    <input type=checkbox id=sync aria-label=Sync onchange="rebuild(this, '<input type=checkbox id=sync aria-label=Failed>')">
    <input type=checkbox aria-label=Taken onchange="rebuild(this, '<input type=checkbox aria-label=Taken checked>')">
    <fieldset aria-label=Shopping onchange="this.innerHTML = '<input type=checkbox aria-label=Tea><input type=checkbox aria-label=Milk checked>'">
      <input type=checkbox aria-label=Milk><input type=checkbox aria-label=Tea></fieldset>
    <p><input type=checkbox aria-label=Done onchange="this.remove()"><input type=checkbox aria-label=Done onchange="this.remove()"></p>`,
  );

  expect(await failureOf(app.locator('checkbox:Refused').check(briefly))).toMatchObject({ code: 'NO_EFFECT' });
  expect(await failureOf(app.locator('textbox:Code').fill('7', briefly))).toMatchObject(holding(''));
  expect(await failureOf(app.locator('#sync').check(briefly))).toMatchObject({ code: 'NO_EFFECT' });
  await app.locator('checkbox:Taken').check();
  await app.locator('group >> checkbox').first().check();
  await app.locator('checkbox:Done').first().check();
  await expect(app.locator('checkbox:Done')).toHaveCount(1);
});

test('a slider that is rebuilt after its click is not clicked again', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`def build(old=None, *_):
  if old: old.destroy(); print('clicked')
  slider = add(Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 10, 1), 'Level')
  slider.connect('button-release-event', build)
  slider.show()
  return True
build()`),
  );

  const filling = app.locator('slider:Level').fill('9', { ...briefly, input: 'physical' });

  expect(await failureOf(filling)).toMatchObject({ code: 'NO_EFFECT' });
  expect(linesOf(app)).toEqual(['clicked']);
});

test('an option that reads like the chosen one is chosen by its index', async ({ desktop }) => {
  const options = '<option>Ann<option>Ann<option>Bob';
  const app = await openPage(
    desktop,
    `<select aria-label=Payee onchange="log.append(this.selectedIndex)">${options}</select>
    <select aria-label=Fixed onchange="this.selectedIndex = 0">${options}<option selected>Eve</select><p id=log>Chosen:</p>`,
  );

  await app.locator('combobox:Payee').selectOption({ index: 1 });
  await app.locator('combobox:Payee').selectOption({ index: 0, label: 'Ann' });

  await expect(app.locator('#log')).toHaveText('Chosen:10');
  const { message } = await failureOf(app.locator('combobox:Fixed').selectOption({ index: 1 }, { timeout: 5000 }));
  expect(message).toContain('does not mark it as selected');
});

test('fill fails on a password field that does not tell its length', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`from gi.repository import Atk
class Editable(Gtk.WidgetAccessible):
  def do_ref_state_set(self):
    states = Gtk.WidgetAccessible.do_ref_state_set(self)
    states.add_state(Atk.StateType.EDITABLE)
    return states
class Drawn(Gtk.DrawingArea): pass
Drawn.set_accessible_type(Editable)
add(Drawn(can_focus=True, height_request=30), 'Pin').get_accessible().set_role(Atk.Role.PASSWORD_TEXT)`),
  );

  const { message } = await failureOf(app.locator('textbox:Pin').fill('4711', { timeout: 5000 }));

  expect(message).toContain('does not tell how many characters it holds');
});

test('a password that is rejected does not pass for the old one of its length', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`pin = add(QLineEdit('1234', echoMode=QLineEdit.EchoMode.Password), 'Pin')
pin.setValidator(QIntValidator())`),
  );

  await app.locator('textbox:Pin').fill('5678');
  expect(await failureOf(app.locator('textbox:Pin').fill('qxzw', { timeout: 5000 }))).toMatchObject({
    code: 'NO_EFFECT',
  });
});

test('a password that is cut is entered once', async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(
      `add(Gtk.Entry(max_length=4, visibility=False), 'Pin').connect('changed', lambda e: print(len(e.get_text())))`,
    ),
  );

  expect(await failureOf(app.locator('textbox:Pin').fill('qxzw8642', { timeout: 5000 }))).toMatchObject({
    code: 'NO_EFFECT',
  });

  expect(linesOf(app)).toEqual(['4']);
});

test('what a field has kept of a password is masked when it is revealed', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<input type=password id=cut aria-label=Cut maxlength=10><button onclick="cut.type = 'text'">Show</button>
    <input type=password aria-label=Swap oninput="this.value.length > 7 && (this.outerHTML = '<input aria-label=Swap value=' + this.value.slice(0, 8) + '>')">`,
  );
  const cut = app.locator('textbox:Cut');

  await cut.pressSequentially('marmoset-lantern');
  await app.locator('button:Show').click();
  await expect(cut).toHaveValue(/./);

  expect(await messageOf(expect(cut).toHaveValue('other', briefly))).toContain('Received: "•••"');
  expect(await messageOf(app.locator('textbox:Swap').fill('Kx7mPq2vW', briefly))).toContain('holds "•••"');
});

test('an option without a name does not pass for chosen in Qt, which marks the last one clicked', async ({
  desktop,
}) => {
  const app = await desktop.launch(
    qtApp(`box = add(QComboBox())
box.addItems(['', '', ''])
box.activated.connect(lambda: box.setCurrentIndex(0))`),
  );

  expect(await failureOf(app.locator('combobox').selectOption({ index: 2 }))).toMatchObject({ code: 'NOT_SUPPORTED' });
});

const WITH_BLANK = {
  Qt: qtApp(`form = QFormLayout(add(QGroupBox('Order')))
box = QComboBox()
box.addItems(['', 'Red'])
box.currentIndexChanged.connect(print)
form.addRow('Colour', box)`),
  'GTK 3': gtk3App(`box = add(Gtk.ComboBoxText(), 'Colour')
for text in ['', 'Red']: box.append_text(text)
box.set_active(0)
box.connect('changed', lambda _: print(box.get_active()))`),
  'GTK 4': gtk4App(`box = add(Gtk.DropDown.new_from_strings(['', 'Red']), 'Colour')
box.connect('notify::selected', lambda *_: print(box.get_selected()))`),
};
for (const [toolkit, options] of Object.entries(WITH_BLANK)) {
  test(`the one blank option is chosen by its index or its text (${toolkit})`, async ({ desktop }) => {
    const app = await desktop.launch(options);

    for (const choice of ['Red', { index: 0 }, 'Red', '']) await app.locator('combobox').selectOption(choice);

    await expect.poll(() => linesOf(app)).toEqual(['1', '0', '1', '0']);
    await expect(app.locator('combobox:Colour')).toHaveValue('');
  });
}

test("a GTK 3 app hears of a slider's new value as of a user's", async ({ desktop }) => {
  const app = await desktop.launch(
    gtk3App(`slider = add(Gtk.Scale.new_with_range(Gtk.Orientation.VERTICAL, 0, 100, 5), 'Level')
slider.set_size_request(40, 200)
slider.connect('change-value', lambda _, kind, value: print(int(value)))`),
  );
  const values = ['57', '12', '100', '98', '0', '2'];

  for (const value of values) await app.locator('slider:Level').fill(value);

  await expect.poll(() => linesOf(app)).toEqual(values);
});
