import type { App } from 'paneproof';
import type { Form } from '../fixtures.ts';
import { randomFrom, SEEDS } from '../seeds.ts';
import { eachStatefulForm, expectValues, markedValues } from './stateful.ts';
import { expect, radioOf, test } from './suite.ts';

const TEXTS = ['', 'Ada', 'héllo wörld', '  two  spaces ', '日本語', '"quoted" \\ <b>'];

function changesOf(app: App, form: Form, { below, pick }: ReturnType<typeof randomFrom>) {
  const flip = async (selector: string) => {
    const toggle = app.locator(selector);
    await toggle.setChecked(!(await toggle.isChecked()));
  };
  const documents = app.locator('treeitem:Documents');
  const changes: Record<string, () => Promise<unknown>> = {
    name: () => app.locator('textbox:Name').fill(pick(TEXTS)),
    code: () => app.locator('textbox:Code').fill(pick(['', 'AB', 'XYZ'])),
    notes: () => app.locator('textbox:Notes').fill(`${pick(TEXTS)}\n${pick(TEXTS)}`),
    unnamed: () =>
      app
        .locator('textbox:""')
        .nth(-1 - below(2))
        .fill(pick(TEXTS)),
    remember: () => flip('checkbox:Remember me'),
    bold: () => flip(form.limits.includes('toggle buttons') ? 'checkbox:Bold' : 'button:Bold'),
    size: () => app.locator(`${radioOf(form)}:${pick(['Small', 'Large'])}`).check(),
    colour: () => app.locator('combobox:Colour').selectOption(pick(['Red', 'Green', 'Blue'])),
    quantity: () => app.locator('spinbutton:Quantity').fill(String(below(101))),
    volume: () => app.locator('slider:Volume').fill(String(below(101))),
    fruit: () => app.locator('list:Fruit').selectOption(pick(['Apple', 'Banana', 'Cherry'])),
    folder: () => app.locator(`treeitem:${pick(['Documents', 'Music'])}`).select(),
    expand: () => documents.expand(),
    letters: async () => {
      await documents.expand();
      await app.locator('treeitem:Letters').select();
    },
    person: () => app.locator('table:People').cell(below(200), 0).select(),
    tab: () => app.locator(`tab:${pick(['General', 'Advanced'])}`).select(),
    verbose: async () => {
      await app.locator('tab:Advanced').select();
      await flip('checkbox:Verbose');
      await app.locator(`tab:${pick(['General', 'Advanced'])}`).select();
    },
    message: async () => {
      await app.locator('checkbox:Gift wrap').check();
      await app.locator('textbox:Message').fill(pick(TEXTS));
      await app.locator('checkbox:Gift wrap').setChecked(below(2) === 0);
    },
    scroll: () => app.locator(`button:Item ${1 + below(40)}`).scrollIntoViewIfNeeded(),
    move: () => app.window().move({ x: 10 + below(60), y: 10 + below(40) }),
    resize: () => app.window().resize({ width: 1120 + below(60), height: 730 + below(20) }),
  };
  if (form.limits.includes('released toggle buttons')) changes.bold = () => app.locator('button:Bold').click();
  if (!form.limits.includes('closed menus')) changes.wrap = () => app.selectMenu(['View', 'Word wrap']);
  return changes;
}

// A trace of each step would take as long as the test.
test.use({ desktopTrace: 'off' });

eachStatefulForm((form) => {
  for (const seed of SEEDS) {
    test(`random changes are undone, by the form's own account (seed ${seed})`, async ({ app, desktop }) => {
      test.slow();
      const random = randomFrom(seed);
      const changes = changesOf(app, form, random);
      const made: string[] = [];
      const change = async (count: number, names: string[]) => {
        for (let step = 0; step < count; step++) {
          made.push(random.pick(names));
          await changes[made.at(-1)]();
        }
      };
      // Where only the wheel scrolls a table, a place in its middle is found again only to within a notch.
      const isExact = (name: string) => name !== 'person' || !form.limits.includes('semantic table scrolling');
      await change(random.below(6), Object.keys(changes).filter(isExact));
      if (form.limits.includes('tree deselecting')) await change(1, ['folder']);
      const start = await markedValues(app, 'start');
      await desktop.clipboard.write('kept');
      const state = await app.captureState();

      made.push('(capture)');
      await change(8, Object.keys(changes));
      await desktop.clipboard.write('changed');
      await markedValues(app, 'changed');
      const last = random.pick(['nothing', 'nothing', 'Details', 'Confirm', 'menu', 'maximize', 'minimize'] as const);
      if (last === 'Details' || last === 'Confirm') {
        await app.locator(`button:${last}`).click();
        await app.window(last === 'Details' ? 'Order details' : 'Confirm order').waitFor();
      } else if (last === 'menu') {
        await app.locator('menuitem:File').click();
        await app.locator('menuitem:Quit').waitFor();
      } else if (last !== 'nothing') await app.window()[last]();
      await app.restoreState(JSON.parse(JSON.stringify(state)));

      await expectValues(app, `after ${made.join(', ')}, ${last}`).toEqual(start);
      expect(await desktop.clipboard.read()).toBe('kept');
      expect(app.output().stdout).not.toMatch(/"click","target":"(OK|Done|Submit|Quit)"/);
    });
  }
});
