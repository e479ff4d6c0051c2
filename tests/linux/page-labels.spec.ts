import { expect, test } from '../conformance/suite.ts';
import { openPage } from '../inline-apps.ts';

test('a control inside its label is named by the text that the label has now', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<label><input value=Ada><span>Old</span></label>
    <label><input type=radio><span>Old</span> <em>plan</em></label>
    <label><span id=caption>Old</span> town<input></label>
    <label><input aria-label=Own><span>Old</span></label>
    <button onclick="for (const each of document.querySelectorAll('span')) each.textContent = 'New'">Rename</button>`,
  );
  await expect(app.locator('textbox:Old')).toHaveValue('Ada');

  await app.locator('button:Rename').click();

  await expect(app.locator('textbox:New')).toHaveValue('Ada');
  await expect(app.locator('radio')).toHaveAccessibleName('New plan');
  await expect(app.locator('textbox:New town')).toBeVisible();
  await expect(app.locator('textbox:Own')).toBeVisible();
  await expect(app.locator('textbox:Old')).toBeHidden();
});

test("an empty container's label is not its text", async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<div role=status aria-label=Result style="height: 2em"></div>
    <button onclick="this.previousElementSibling.textContent = 'Saved'">Save</button>`,
  );
  const status = app.locator('status:Result');
  await expect(status).toBeEmpty();
  await expect(app.getByText('Result')).toBeHidden();

  await app.locator('button:Save').click();

  await expect(status).toHaveText('Saved');
});
