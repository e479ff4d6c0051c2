/** The steps for the WinForms and the WPF window. Each is a way in which a test could pass while the app got nothing. */
import path from 'node:path';
import type { App } from '@paneproof/api';
import { closeApp, expectOutput, linesOf, physical, type Steps, semantic } from './steps.js';

/** The window prints what its data object holds, and not what its controls show. */
async function saveAndExpect(app: App, field: string, value: string): Promise<void> {
  await app.locator('button:Save').click(semantic);
  await expectOutput(app, `saved ${field} ${value}`);
}

function assertEqual(what: string, actual: unknown, expected: unknown): void {
  if (actual !== expected) throw new Error(`${what} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
}

export const DOTNET_STEPS: Steps = {
  'Read the tree': async (app) => {
    await app.locator('textbox[editable]:Name').waitFor();
    assertEqual('the number of elements inside the field', await app.locator('textbox:Name >> *').count(), 0);
    assertEqual("the number of menu bars with a label's name", await app.locator('menubar:/:/').count(), 0);
  },
  'Fill a bound field without real input': async (app) => {
    await app.locator('textbox:Name').fill('Ada', semantic);
    await saveAndExpect(app, 'Name', 'Ada');
  },
  'Set a number without real input': async (app) => {
    await app.locator('spinbutton:Seats').or(app.locator('slider:Seats')).fill('7', semantic);
    await saveAndExpect(app, 'Seats', '7');
  },
  "Run a check box's handler without real input": async (app) => {
    await app.locator('checkbox:Express').check(semantic);
    await saveAndExpect(app, 'Express', 'True');
  },
  "Run a radio button's handler without real input": async (app) => {
    await app.locator('radio:Premium').check(semantic);
    await saveAndExpect(app, 'Plan', 'Premium');
  },
  'Choose in a combo box without real input': async (app) => {
    await app.locator('combobox:Country').selectOption('Kenya', semantic);
    await saveAndExpect(app, 'Country', 'Kenya');
  },
  'Type into a field': async (app) => {
    await app.locator('textbox:Name').fill('Grace B. Hopper', physical);
    await saveAndExpect(app, 'Name', 'Grace B. Hopper');
  },
  'Read a grid without scrolling it sideways': async (app) => {
    const orders = app.locator('table:Orders');
    assertEqual('an empty cell', await orders.cell(1, 1).textContent(), '');
    await orders.cell(1, 'Extra10').textContent();
    assertEqual('a cell further down', await orders.cell(40, 0).textContent(), 'Item 40');
    assertEqual('whether it scrolled', linesOf(app).includes('scrolled'), false);
  },
  'Answer a dialog that has no owner': async (app) => {
    await app.locator('button:Ask').click(physical);
    try {
      await app.locator('dialog[modal]:Question').waitFor();
      assertEqual('whether the menu behind it is enabled', await app.locator('menuitem:File').isEnabled(), true);
    } finally {
      await app.locator('button:Dismiss').click(physical);
    }
    await expectOutput(app, 'answered');
  },
  'Choose from a menu, and name a file to save': async (app, desktop) => {
    await app.selectMenu(['File', 'Export']);
    await app.chooseFile(path.join(desktop.home, 'chosen.txt'));
    await expectOutput(app, 'file chosen.txt');
  },
  'Close the app': closeApp,
};
