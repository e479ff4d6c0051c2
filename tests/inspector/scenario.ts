/** One visit to the order form, for every way of recording. */
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: it must stay text
import type { Served } from './server.ts';

/** How a person reaches the app. */
export interface User {
  click(selector: string, options?: { button?: 'right'; clickCount?: number }): Promise<void>;
  hover(selector: string): Promise<void>;
  drag(from: string, to: string): Promise<void>;
  type(text: string): Promise<void>;
  press(key: string): Promise<void>;
}

export const PASSWORD = 'hunter-22';

/** Resolves to the statements, having checked each as it came. */
export async function fillInForm(user: User, served: Served, { knowsDisabled = true } = {}): Promise<string[]> {
  const expected: string[] = [];
  const gives = (...statements: string[]) => {
    expected.push(...statements.map((statement) => `await app.${statement};`));
    return served.expectStatements().toEqual(expected);
  };

  await user.click('textbox:Name');
  await served.placeOf('textbox[focused]:Name');
  await user.type('Adx');
  await user.press('Backspace');
  await user.type("a's `${x}` é");
  await gives("locator('textbox:Name').fill(`Ada's \\`\\${x}\\` é`)");
  await user.press('Enter');
  await gives("locator('textbox:Name').press('Enter')");

  await user.click('textbox:Password');
  await user.type(PASSWORD);
  await gives("locator('textbox:Password').fill(TEST_PASSWORD)");

  await user.click('label=City');
  await user.type('Oslo');
  await gives("locator('label=City').fill('Oslo')");

  await user.click('checkbox:Remember me');
  await gives("locator('checkbox:Remember me').check()");

  await user.click('combobox:Colour');
  await user.click('listitem:Blue');
  await gives("locator('combobox:Colour').selectOption('Blue')");

  await user.click('group:Shipping >> button:Remove');
  await gives("locator('group:Shipping >> button:Remove').click()");

  if (knowsDisabled) await user.click('button:Archive');
  await user.click('menuitem:File');
  await user.click('menuitem:Export');
  await user.click('menuitem:As image');
  await gives("selectMenu(['File', 'Export', 'As image'])");

  await user.click('text:Pad', { button: 'right' });
  await user.click('menuitem:Paste');
  await gives("locator('text:Pad').click({ button: 'right' })", "selectMenu(['Paste'])");

  await user.click('cell:Person 2', { clickCount: 2 });
  await gives("locator('cell:Person 2').dblclick()");

  await user.click('button:Confirm');
  await user.click('textbox:Reason');
  await user.type('Late');
  await served.placeOf('textbox[value="Late"]');
  await user.click('button:OK');
  await gives(
    "locator('button:Confirm').click()",
    "locator('textbox:Reason').fill('Late')",
    "locator('button:OK').click()",
  );
  await served.placeOf('text:Confirmed: Late');
  return expected;
}

/** What the form says that it has received from that visit, without each step of the typing. */
export const RECEIVED = [
  `change Name "Ada's \`\${x}\` é"`,
  'activate Name',
  `change Password ${PASSWORD.length}`,
  'change City "Oslo"',
  'change Remember me true',
  'change Colour "Blue"',
  'click Shipping Remove',
  'click As image',
  'click Paste',
  'activate People 2',
  'click Confirm',
  'click OK',
];
