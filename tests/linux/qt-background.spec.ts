/** Without real input, a Qt app must get the signals that tell a user's change from a program's. */
import { expect, failureOf, test } from '../conformance/suite.ts';
import { gtk3App, linesOf, qtApp } from '../inline-apps.ts';

const FORM = qtApp(`model, keep = {}, []
def field(name, signal):
  each = add(QLineEdit('Old'), name)
  getattr(each, signal).connect(lambda *_: model.update({name: each.text()}))
  return each
field('Name', 'textEdited'), field('City', 'editingFinished')
field('Password', 'textEdited').setEchoMode(QLineEdit.EchoMode.Password)
add(QLineEdit(), 'Count').setValidator(QIntValidator(0, 99))
for name, mode in [('From', QCompleter.CompletionMode.InlineCompletion), ('To', QCompleter.CompletionMode.PopupCompletion)]:
  keep.append(QCompleter(['Paris'], completionMode=mode))
  field(name, 'editingFinished').setCompleter(keep[-1])
spin = add(QSpinBox(), 'Age')
spin.editingFinished.connect(lambda: model.update(Age=spin.value()))
for each in [QCheckBox('Gift'), QRadioButton('Express'), QPushButton('Pin', checkable=True)]:
  add(each).clicked.connect(lambda checked, name=each.text(): model.update({name: checked}))
add(QToolBar()).addAction(QAction('Bold', window, checkable=True, triggered=lambda on: model.update(Bold=on)))
tabs = add(QTabBar())
tabs.addTab('First'), tabs.addTab('Locked'), tabs.setTabEnabled(1, False)
add(QPushButton('Save')).clicked.connect(lambda: print(__import__('json').dumps(model)))`);

const semantic = { input: 'semantic' } as const;

for (const place of ['foreground', 'background']) {
  test.describe(`in the ${place}`, () => {
    const form = test.extend<{ saved(): Promise<object> }>({
      app: async ({ desktop }, use) => {
        const app = await desktop.launch(FORM);
        if (place === 'background') await desktop.launch(gtk3App(`add(Gtk.Entry())`));
        const active = async () => (await desktop.windows()).find((each) => each.active)?.pid;
        await expect.poll(async () => (await active()) === app.pid).toBe(place === 'foreground');
        const before = await active();
        await use(app);
        expect(await active()).toBe(before);
      },
      saved: ({ app }, use) =>
        use(async () => {
          const before = linesOf(app).length;
          await app.locator('button:Save').click(semantic);
          await expect.poll(() => linesOf(app)).toHaveLength(before + 1);
          return JSON.parse(linesOf(app).at(-1));
        }),
    });

    form('fill reaches textEdited and editingFinished', async ({ app, saved }) => {
      await app.locator('textbox:Name').fill('Zoë & 東京 😀', semantic);
      await app.locator('textbox:Password').fill('Hunter-22', semantic);
      await app.locator('spinbutton:Age').fill('41', semantic);
      await app.locator('textbox:City').fill('Oslo', semantic);
      expect(await saved()).toEqual({ Name: 'Zoë & 東京 😀', Password: 'Hunter-22', Age: 41, City: 'Oslo' });

      const long = 'Ab '.repeat(400);
      await app.locator('textbox:Name').fill(long, semantic);
      await app.locator('textbox:City').clear(semantic);
      expect(await saved()).toMatchObject({ Name: long, City: '' });
      if (place === 'background') await expect(app.locator('*[focused]')).toHaveCount(0);
    });

    form('fill goes through the validator, and takes no completion', async ({ app, saved }) => {
      const failure = await failureOf(app.locator('textbox:Count').fill('abc', { ...semantic, timeout: 3000 }));
      expect(failure).toMatchObject({ code: 'NO_EFFECT' });
      await expect(app.locator('textbox:Count')).toBeEmpty();

      await app.locator('textbox:From').fill('Par', semantic);
      await app.locator('textbox:To').fill('Pa', semantic);
      expect(await saved()).toEqual({ From: 'Par', To: 'Pa' });
    });

    form('check reaches clicked, and what cannot is refused', async ({ app, saved }) => {
      for (const name of ['Gift', 'Express', 'Pin']) await app.locator(`*:${name}`).check(semantic);
      expect(await saved()).toEqual({ Gift: true, Express: true, Pin: true });
      await app.locator('checkbox:Gift').click(semantic);
      expect(await saved()).toMatchObject({ Gift: false });

      // Whether a button that takes no focus offers a press depends on Qt's version.
      const bold = await app
        .locator('*:Bold')
        .check(semantic)
        .catch(({ code }) => code);
      expect([bold, (await saved()).Bold]).toEqual(bold ? ['NOT_SUPPORTED', undefined] : [undefined, true]);
      expect(await failureOf(app.locator('tab:Locked').select(semantic))).toMatchObject({ code: 'NOT_SUPPORTED' });
      await expect(app.locator('tab:First')).toBeSelected();
    });
  });
}
