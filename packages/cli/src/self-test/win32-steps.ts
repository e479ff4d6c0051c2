import { closeApp, expectOutput, physical, type Steps, semantic } from './steps.js';

const TEXT = '{é} 日本 🙂';

export const WIN32_STEPS: Steps = {
  'Read the tree': (app) => app.locator('textbox[editable]:Name').waitFor(),
  'Fill a field without real input': async (app) => {
    await app.locator('textbox:Name').fill('Ada', semantic);
    await expectOutput(app, 'name Ada');
  },
  'Tick a box without real input': async (app) => {
    await app.locator('checkbox:Remember me').check(semantic);
    await expectOutput(app, 'toggled');
  },
  'Select an item that is scrolled away': (app) => app.locator('listitem:Banana').select(semantic),
  'Open and answer a modal dialog': async (app) => {
    await app.locator('button:Ask').click(semantic);
    // The button's name is in the user's language.
    await app.locator('dialog[modal]:Question >> button[focusable]').last().click(semantic);
    await expectOutput(app, 'answered 1');
  },
  'Move the window': (app) => app.window().move({ x: 100, y: 100 }),
  'Click with the pointer': async (app) => {
    await app.locator('button:Submit').click(physical);
    await expectOutput(app, 'submitted');
  },
  'Type on the keyboard': async (app) => {
    await app.locator('textbox:Name').press('End', physical);
    await app.locator('textbox:Name').pressSequentially(TEXT);
    await expectOutput(app, `name Ada${TEXT}`);
  },
  'Take a screenshot': (app) => app.screenshot(),
  'Read the clipboard': (_, desktop) => desktop.clipboard.read(),
  'Close the app': closeApp,
};
