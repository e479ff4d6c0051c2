import { expect, test } from 'paneproof/playwright';
import { form } from '../form.ts';

test.use({ desktopTrace: 'off' });
const PATIENTLY = { timeout: 60_000 };

test('a tree that is nearly as deep as the limit is read, and a deeper one refused', async ({ desktop }) => {
  const deep = await desktop.launch(form('--rows', '3', '--deep', '690'));
  await expect(deep.locator('tree >> treeitem:Inner')).toHaveCount(690, PATIENTLY);
  expect(JSON.stringify(await deep.locator('tree >> treeitem:Inner').first().tree(PATIENTLY))).toContain('Inner');
  await deep.close();

  const deeper = await desktop.launch(form('--rows', '3', '--deep', '710'));
  await expect(deeper.locator('tree >> treeitem').count()).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining('nested more than 700 deep'),
  });
});
