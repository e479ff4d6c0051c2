/** Lists that open in a window of their own. Context menus are in menus.spec.ts. */
import { eachForm, expect, expectLatest, test } from './suite.ts';

eachForm(() => {
  test("an open combo box's choices are found from the app, once", async ({ app }) => {
    await app.locator('combobox:Colour').click();

    await expect(app.locator('listitem:Green')).toHaveCount(1);
    await app.locator('listitem:Green').click();

    await expectLatest(app, 'Colour').toBe('change Colour "Green"');
  });
});
