/** What only Qt Quick brings. Each test has a tiny scene of its own, which prints what it receives. */
import type { App, Desktop } from 'paneproof';
import { BRIEFLY, CORE, expect, failureOf, messageOf, test } from '../conformance/suite.ts';
import { onQt, QT_VERSIONS } from '../forms/qt-quick.ts';
import { linesOf } from '../inline-apps.ts';

const PATIENTLY = { timeout: 40_000 };
const UNKNOWN = 'does not tell accessibility';
const NAMED = 'Accessible.role: Accessible.List; Accessible.name: "Tasks"';
const BAR = 'ScrollBar.vertical: ScrollBar {}';
const TASK = 'ItemDelegate { text: "Task " + (index + 1); width: 400; height: 40; onClicked: out.print(text) }';

const expectLines = (app: App) => expect.poll(() => linesOf(app));
/** Sixty tasks between two buttons. */
const tasks = (view: string, delegate = TASK) => `ColumnLayout {
  anchors.fill: parent
  Button { text: "Above"; onClicked: out.print(text) }
  ListView { id: list; Layout.fillWidth: true; Layout.fillHeight: true; clip: true; model: 60; delegate: ${delegate}
    ${view} }
  Button { text: "Below"; onClicked: out.print(text) }
}`;

test.use({ desktopTrace: 'off' });

for (const version of QT_VERSIONS) {
  const show = (desktop: Desktop, ...args: string[]) => desktop.launch(onQt(version, 'qt-quick/inline.py')(...args));

  test.describe(`Qt Quick ${version}`, () => {
    for (const [kind, view] of Object.entries({
      'a role and a scroll bar': `${NAMED}; ${BAR}`,
      'only a scroll bar': BAR,
      'neither a role nor a scroll bar': '',
      'items that it uses again': `${NAMED}; ${BAR}\nreuseItems: true`,
    })) {
      test(`a list with ${kind} is counted and searched to its end`, view === BAR ? CORE : {}, async ({ desktop }) => {
        test.slow();
        const app = await show(desktop, tasks(view));
        const items = app.getByRole('list').getByRole('listitem');
        await expect(items).toHaveCount(60, PATIENTLY);
        await expect(app.locator('listitem:Task 1')).toBeInViewport();
        await expect(app.getByRole('listitem', { name: 'Task 61' })).toBeHidden(PATIENTLY);

        await app.getByRole('list').getByRole('listitem', { name: 'Task 40' }).click(PATIENTLY);
        await app.locator('button:Above').click();
        await app.locator('button:Below').click();
        await items.last().click(PATIENTLY);
        await items.nth(1).click(PATIENTLY);

        await expectLines(app).toEqual(['Task 40', 'Above', 'Below', 'Task 60', 'Task 2']);
      });
    }

    test('OCR clicks a text in a modal dialog', async ({ desktop }) => {
      const app = await show(
        desktop,
        `component Word: Text { font.pixelSize: 24; MouseArea { anchors.fill: parent; onClicked: out.print(parent.text) } }
        Word { text: "Behind"; x: 20; y: 20 }
        Dialog { modal: true; visible: true; title: "Ask"; x: 100; y: 200; Overlay.modal: Item {}
          Word { text: "Inside" } }`,
      );

      await app.getByOcrText('Inside').click(PATIENTLY);

      await expectLines(app).toEqual(['Inside']);
      await expect(app.getByOcrText('Inside')).toHaveCount(1, PATIENTLY);
    });

    test('an item that draws its own text is not taken for its hidden twin', async ({ desktop }) => {
      const app = await show(
        desktop,
        `ItemDelegate { width: 200; contentItem: Text { text: "History" } }
        Label { text: "History"; visible: false }`,
      );
      await expect(app.getByRole('listitem')).toBeVisible();

      for (const selector of ['text=History', 'text:History', 'listitem:History'])
        expect(await messageOf(expect(app.locator(selector)).toBeHidden(BRIEFLY))).toContain('may show text');
    });

    test("a label that is not drawn is no part of its window's text, and is not clicked", async ({ desktop }) => {
      const app = await show(
        desktop,
        'Column { Label { text: "Shown" } Column { opacity: 0; Label { text: "Spare" } } }',
      );

      await expect(app.window()).toHaveText('Shown');
      expect(await messageOf(app.locator('text:Spare').click(BRIEFLY))).toContain('nothing is drawn');
    });

    test('a scene that lists no items is not taken for empty', async ({ desktop }) => {
      const app = await show(
        desktop,
        'Rectangle { width: 80; height: 40; Text { text: "7" } MouseArea { anchors.fill: parent } }',
      );

      expect(await messageOf(expect(app.getByRole('button')).toHaveCount(0, BRIEFLY))).toContain(
        'lists none of its items',
      );
    });

    test('a button that opens its menu on the press has taken the click', async ({ desktop }) => {
      const app = await show(
        desktop,
        `Button { text: "More"; down: false; onPressed: menu.open()
          Menu { id: menu; y: 50; MenuItem { text: "About"; onTriggered: out.print(text) } } }`,
      );

      await app.locator('button:More').click();
      await app.locator('menuitem:About').click();

      await expectLines(app).toEqual(['About']);
    });

    test('an item that has not been made is neither absent nor scrolled into the viewport', async ({ desktop }) => {
      const app = await show(desktop, tasks(`${NAMED}; ${BAR}`));
      const far = app.locator('list:Tasks >> listitem:Task 55');

      await expect(expect(far).toBeInViewport(BRIEFLY)).rejects.toThrow('only some of its items');
      await expect(expect(far).toBeHidden()).rejects.toThrow();
      await expect(app.locator('list:Tasks >> listitem')).toHaveText(
        Array.from({ length: 60 }, (_, at) => `Task ${at + 1}`),
        PATIENTLY,
      );
    });

    for (const [kind, view] of Object.entries({ 'a scroll bar': BAR, nothing: '' })) {
      test(`check boxes that a view makes on demand are all counted, with ${kind} to show the view`, async ({
        desktop,
      }) => {
        test.slow();
        const box = 'CheckDelegate { text: "Box " + index; width: 400; height: 40 }';
        const app = await show(desktop, tasks(view, box).replace('model: 60', 'model: 150'));

        await expect(app.getByRole('checkbox')).toHaveCount(150, PATIENTLY);
      });
    }

    for (const [kind, view, delegate] of [
      ['several controls', 'ListView {', 'Row { Label { text: "Task"; width: 200 } Button { text: "Do " + index } }'],
      ['uneven heights', 'ListView {', 'Button { text: "Do " + index; height: 30 + index % 3 * 15 }'],
      ['a line', 'ListView { orientation: ListView.Horizontal;', 'Button { text: "Do " + index }'],
      ['a grid', 'GridView {', 'Button { text: "Do " + index; width: 90 }'],
    ]) {
      test(`an unlisted view of ${kind} is not counted by the items that it has made`, async ({ desktop }) => {
        test.slow();
        const app = await show(
          desktop,
          tasks('', delegate)
            .replace('ListView {', view)
            .replaceAll('Button { text: "A', 'Switch { text: "A')
            .replace('Button { text: "B', 'Switch { text: "B'),
        );

        await expect(app.getByRole('button', { name: 'Do' })).toHaveCount(60, PATIENTLY);
      });
    }

    test('a list that cannot be scrolled, or whose items are not listed, has no count', async ({ desktop }) => {
      for (const source of [tasks(`${NAMED}; interactive: false`), tasks(NAMED, 'Text { text: "Task " + index }')]) {
        const app = await show(desktop, source);
        expect(await failureOf(app.getByRole('listitem').count())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
        await app.close();
      }
    });

    test('a list that has been emptied has no items, although it keeps some for reuse', async ({ desktop }) => {
      const app = await show(
        desktop,
        `${tasks(`${NAMED}; reuseItems: true`).replace('model: 60', 'model: rows')}
        ListModel { id: rows; Component.onCompleted: { for (let at = 0; at < 3; at++) append({ at }); } }
        footer: Button { text: "Remove"; onClicked: { rows.remove(rows.count - 1); out.print(rows.count); } }`,
      );
      await expect(app.getByRole('listitem')).toHaveCount(3);
      await app.locator('button:Remove').click();
      await expectLines(app).toEqual(['2']);

      await expect(expect(app.locator('listitem:Task 3')).toBeVisible(BRIEFLY)).rejects.toThrow();
      await expect(expect(app.getByRole('listitem')).toHaveCount(3, BRIEFLY)).rejects.toThrow();
    });

    test('an empty list has no items', async ({ desktop }) => {
      const app = await show(desktop, tasks(NAMED).replace('model: 60', 'model: 0'));

      await expect(app.getByRole('listitem')).toHaveCount(0);
    });

    test(
      'an action waits for a disabled control, and an assertion about that is refused',
      CORE,
      async ({ desktop }) => {
        const app = await show(
          desktop,
          `Column {
          TextField { id: field; Accessible.name: "Title"; onTextEdited: later.restart() }
          Button { id: add; text: "Add"; enabled: false; onClicked: out.print(field.text) }
        }
        Timer { id: later; interval: 800; onTriggered: add.enabled = true }`,
        );
        const add = app.locator('button:Add');
        for (const claim of [expect(add), expect(add).not]) await expect(claim.toBeEnabled()).rejects.toThrow(UNKNOWN);
        expect((await failureOf(add.click(BRIEFLY))).message).toContain('button "Add" is disabled');

        await app.getByLabel('Title').fill('Milk');
        await add.click();

        await expectLines(app).toEqual(['Milk']);
      },
    );

    test('a spin box and a slider emit the signals of a user, and keep their value beyond a limit', async ({
      desktop,
    }) => {
      const app = await show(
        desktop,
        `Column {
          SpinBox { Accessible.name: "Days"; value: 1; onValueModified: out.print("days " + value) }
          Slider { Accessible.name: "Effort"; to: 10; stepSize: 1; onMoved: out.print("effort " + Math.round(value)) }
        }`,
      );
      const [days, effort] = [app.locator('spinbutton:Days'), app.locator('slider:Effort')];
      await days.fill('7');
      await days.fill('0');
      await effort.fill('4');
      await effort.fill('10');
      expect(await failureOf(days.fill('500'))).toMatchObject({ code: 'NO_EFFECT' });

      await expect(days).toHaveValue('0');
      await expectLines(app).toEqual(['days 7', 'days 0', 'effort 4', 'effort 10']);
    });

    test('a long combo box is scrolled to its option', async ({ desktop }) => {
      const app = await show(
        desktop,
        `ComboBox { Accessible.name: "Year"; model: Array.from({ length: 90 }, (_, at) => String(1940 + at))
          onActivated: out.print(currentText) }`,
      );
      await app.locator('combobox:Year').selectOption('2025', PATIENTLY);
      expect(await app.locator('combobox:Year').selectOption({ index: 2 }, PATIENTLY)).toEqual(['1942']);

      await expectLines(app).toEqual(['2025', '1942']);
    });

    test('a text that is not in the tree is not taken for absent', CORE, async ({ desktop }) => {
      const app = await show(
        desktop,
        'Column { Text { text: "Disk full" } Label { text: "Saving"; visible: false } Label { text: "<b>2</b> left" } }',
      );
      const claims = [
        () => expect(app.getByText('Disk full')).toBeHidden(),
        () => expect(app.getByText('Disk full')).toHaveCount(0),
        () => expect(app.window()).not.toContainText('Disk full'),
        () => expect(app.window().filter({ hasNotText: 'Disk full' })).toBeVisible(),
      ];
      for (const claim of claims) expect(await messageOf(claim())).toContain('may show text');

      await expect(app.getByText('Saving')).toBeHidden();
      await expect(app.getByText('2 left', { exact: true })).toBeVisible();
    });

    test('a control in a transparent item does not pass for visible', async ({ desktop }) => {
      const app = await show(desktop, 'Item { opacity: 0; Button { text: "Undo" } }');

      await expect(expect(app.locator('button:Undo')).toBeVisible(BRIEFLY)).rejects.toThrow('nothing is drawn');
    });

    for (const [kind, popup] of Object.entries({
      'an untitled dialog': 'Dialog { y: 200; standardButtons: Dialog.Ok',
      'a popup of plain text': 'Popup { y: 200; Text { text: "Wait" }',
      'a drawer': 'Drawer { edge: Qt.RightEdge; width: 100; height: 600',
    })) {
      test(`nothing reaches a control behind ${kind} that is modal`, async ({ desktop }) => {
        const app = await show(
          desktop,
          `Column {
            Button { text: "Save"; onClicked: out.print(text) }
            TextField { Accessible.name: "Title"; onTextChanged: out.print(text) }
          }
          ${popup}
            modal: true; closePolicy: Popup.NoAutoClose; Component.onCompleted: open(); onOpened: out.print("open") }`,
        );
        await expectLines(app).toEqual(['open']);

        for (const input of ['auto', 'semantic'] as const) {
          await failureOf(app.locator('button:Save').click({ input, timeout: 2000 }));
          await failureOf(app.locator('textbox:Title').fill('x', { input, timeout: 2000 }));
        }
        expect(linesOf(app)).toEqual(['open']);
      });
    }

    test('the controls beside a sidebar can be used', async ({ desktop }) => {
      const app = await show(
        desktop,
        `Drawer { width: 100; height: 600; modal: false; interactive: false; visible: true; onOpened: out.print("open") }
        Column { x: 100
          TextField { id: field; Accessible.name: "Title" }
          Button { text: "Save"; onClicked: out.print(field.text) }
        }`,
      );
      await app.locator('textbox:Title').fill('Milk');
      await app.locator('button:Save').click();

      await expectLines(app).toContain('Milk');
    });

    test('a click that something unlisted takes does not pass', async ({ desktop }) => {
      const app = await show(
        desktop,
        'Button { text: "Save"; onClicked: out.print(text) } MouseArea { anchors.fill: parent; onClicked: out.print("cover") }',
      );

      expect(await failureOf(app.locator('button:Save').click())).toMatchObject({ code: 'NO_EFFECT', retry: 'unsafe' });
      await expectLines(app).toEqual(['cover']);
    });

    test('a drop that nothing takes does not pass', async ({ desktop }) => {
      const app = await show(
        desktop,
        `Label { id: card; text: "Card"; padding: 20; Drag.active: hand.drag.active
          MouseArea { id: hand; anchors.fill: parent; drag.target: card; onReleased: out.print(card.Drag.drop()) } }
        Label { y: 200; text: "Done"; padding: 20 }`,
      );
      const drag = (force: boolean) => app.locator('text:Card').dragTo(app.locator('text:Done'), { force });

      expect(await failureOf(drag(false))).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
      await drag(true);
      await expectLines(app).toEqual(['0']);
    });

    test('a page that has been swiped away is hidden', async ({ desktop }) => {
      const app = await show(
        desktop,
        'SwipeView { anchors.fill: parent; Page { Button { text: "First" } } Page { Button { text: "Second" } } }',
      );

      await expect(app.locator('button:First')).toBeVisible();
      await expect(app.locator('button:Second')).toBeHidden();
      await expect(app.getByRole('tab')).toHaveCount(0);
    });

    test('a scene in a QQuickWidget is read as a scene, and the widgets around it as widgets', async ({ desktop }) => {
      const app = await show(
        desktop,
        `Column {
          Text { text: "Disk full" }
          Button { text: "Off"; enabled: false; onClicked: out.print(text) }
          Button { text: "On"; onClicked: out.print(text) }
        }`,
        '--widget',
      );
      await expect(app.locator('button:Widget')).toBeDisabled();
      await expect(expect(app.locator('button:Off')).toBeEnabled()).rejects.toThrow(UNKNOWN);
      expect(await messageOf(expect(app.getByText('Disk full')).toBeHidden())).toContain('may show text');
      await failureOf(app.locator('button:Off').click(BRIEFLY));

      await app.locator('button:On').click();
      await expectLines(app).toEqual(['On']);
    });
  });
}
