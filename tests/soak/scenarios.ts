/** What users do with the form, each with all that the form must have received by the end. */
import type { App, Desktop } from 'paneproof';
import { expect } from 'paneproof/playwright';
import { radioOf } from '../conformance/suite.ts';
import type { Form } from '../fixtures.ts';

export interface Stage {
  app: App;
  desktop: Desktop;
  form: Form;
}

/** One call of paneproof, so that the soak knows when each starts and ends. */
export interface Call {
  /** `desktop` is for a call that does not need the app. */
  kind: 'action' | 'assertion' | 'desktop';
  run(stage: Stage): Promise<unknown>;
  /** For messages. */
  source: string;
}

export interface Scenario {
  name: string;
  calls: Call[];
  account: string[];
  /** Fields that toolkits take through different texts on the way to a filled one. Only their last text counts. */
  filled?: string[];
}

export const act = (run: (app: App, form: Form) => Promise<unknown>): Call => ({
  kind: 'action',
  run: ({ app, form }) => run(app, form),
  source: String(run),
});
export const check = (run: (app: App, form: Form) => Promise<unknown>): Call => ({
  kind: 'assertion',
  run: ({ app, form }) => run(app, form),
  source: String(run),
});
const onDesktop = (run: (desktop: Desktop) => Promise<unknown>): Call => ({
  kind: 'desktop',
  run: ({ desktop }) => run(desktop),
  source: String(run),
});
const click = (selector: string) => act((app) => app.locator(selector).click());
const see = (selector: string) => check((app) => expect(app.locator(selector)).toBeVisible());
const holds = (selector: string, value: string) => check((app) => expect(app.locator(selector)).toHaveValue(value));
const times = <T>(count: number, item: T): T[] => Array.from({ length: count }, () => item);

const TYPED = 'aÉ世+';
const PRESS = 'press Pad {"button":"left","count":1,"shift":false,"control":false}';

export const scenarios: Scenario[] = [
  {
    name: 'clicks',
    calls: [click('button:Submit'), see('text:Submitted 1'), click('group:Shipping >> button:Remove')],
    account: ['click Submit', 'click Shipping Remove'],
  },
  {
    name: 'quick repeats',
    calls: [...times(4, click('button:Submit')), see('text:Submitted 4')],
    account: times(4, 'click Submit'),
  },
  { name: 'presses that make no double click', calls: times(2, click('text:Pad')), account: times(2, PRESS) },
  {
    name: 'fills',
    calls: [
      act((app) => app.locator('textbox:Name').fill('héllo 世界')),
      act((app) => app.locator('textbox:Notes').fill('one\ntwo')),
      holds('textbox:Name', 'héllo 世界'),
    ],
    account: ['change Name "héllo 世界"', 'change Notes "one\\ntwo"'],
    filled: ['Name', 'Notes'],
  },
  {
    name: 'typing',
    calls: [
      act((app) => app.locator('textbox:Name').pressSequentially(TYPED)),
      act((app) => app.locator('textbox:Name').press('Enter')),
      holds('textbox:Name', TYPED),
    ],
    account: [...[...TYPED].map((_, at) => `change Name "${TYPED.slice(0, at + 1)}"`), 'activate Name'],
  },
  {
    name: 'checks',
    calls: [
      ...times(
        2,
        act((app) => app.locator('checkbox:Remember me').check()),
      ),
      act((app) => app.locator('checkbox:Remember me').uncheck()),
      act((app, form) => app.locator(`${radioOf(form)}:Large`).check()),
      check((app, form) => expect(app.locator(`${radioOf(form)}:Small`)).not.toBeChecked()),
    ],
    account: ['change Remember me true', 'change Remember me false', 'change Size "Large"'],
  },
  {
    name: 'a combo box',
    calls: [act((app) => app.locator('combobox:Colour').selectOption('Blue')), holds('combobox:Colour', 'Blue')],
    account: ['change Colour "Blue"'],
  },
  {
    name: 'menus',
    calls: [
      act((app) => app.selectMenu(['File', 'Export', 'As image'])),
      act((app) => app.selectMenu(['View', 'Word wrap'])),
      check((app) => expect(app.locator('menu')).toHaveCount(0)),
    ],
    account: ['click As image', 'click Word wrap', 'change Word wrap true'],
  },
  {
    name: 'a context menu',
    calls: [act((app) => app.locator('text:Pad').click({ button: 'right' })), click('menuitem:Paste')],
    account: [PRESS.replace('left', 'right'), 'click Paste'],
  },
  {
    name: 'a modal dialog',
    calls: [
      click('button:Confirm'),
      act((app) => app.locator('dialog:Confirm order >> textbox:Reason').fill('asked')),
      click('dialog:Confirm order >> button:OK'),
      see('text:Confirmed: asked'),
      check((app) => expect(app.locator('dialog')).toBeHidden()),
    ],
    account: ['click Confirm', 'change Reason "asked"', 'click OK'],
    filled: ['Reason'],
  },
  {
    name: 'a second window',
    calls: [
      click('button:Details'),
      click('button:Done'),
      check((app) => expect(app.window('Order details')).toBeHidden()),
    ],
    account: ['click Details', 'click Done'],
  },
  {
    name: 'a table',
    calls: [
      check((app) => expect(app.locator('table:People').cell(153, 'Age')).toHaveText('23')),
      act((app) => app.locator('table:People').cell(20, 'Name').click()),
    ],
    account: ['change People 20'],
  },
  {
    name: 'a list and tabs',
    calls: [click('listitem:Cherry'), click('tab:Advanced'), click('checkbox:Verbose'), click('tab:General')],
    account: ['change Fruit "Cherry"', 'change Tabs "Advanced"', 'change Verbose true', 'change Tabs "General"'],
  },
  {
    name: 'scrolling',
    calls: [click('button:Item 20'), click('button:Item 2')],
    account: ['click Item 20', 'click Item 2'],
  },
  {
    name: 'a late button',
    calls: [click('button:Add later'), click('button:Late')],
    account: ['click Add later', 'click Late'],
  },
  {
    name: 'a disabled button',
    calls: [click('button:Unlock'), click('button:Archive')],
    account: ['click Unlock', 'click Archive'],
  },
  {
    name: 'a moving button',
    calls: [click('button:Slide'), click('button:Slider target')],
    account: ['click Slide', 'click Slider target true'],
  },
  {
    name: 'drag and drop',
    calls: [act((app) => app.locator('text:Drag me').dragTo(app.locator('text:Drop here')))],
    account: ['drop Drop here'],
  },
  {
    name: 'the clipboard',
    calls: [
      onDesktop((desktop) => desktop.clipboard.write('pasted é')),
      act((app) => app.locator('textbox:Name').press('Control+V')),
      holds('textbox:Name', 'pasted é'),
    ],
    account: ['change Name "pasted é"'],
  },
];
