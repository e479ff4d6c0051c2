import { expect, test } from 'paneproof/playwright';
import { form } from '../form.ts';

test('an item that a virtual list has not made is reached, and the visible ones never pass for all', async ({
  desktop,
}) => {
  const app = await desktop.launch(form('--virtual', '150', '--rows', '20'));
  const list = app.locator('list:Stock');
  const { truncated, children } = await list.tree();
  expect({ truncated, isPart: children.length < 50 }).toEqual({ truncated: true, isPart: true });
  expect(await list.locator('listitem').count()).toBe(150);
  await list.locator('listitem:Article 40').click();
  await expect(app.locator('listitem[selected]')).toHaveText('Article 40');
});
