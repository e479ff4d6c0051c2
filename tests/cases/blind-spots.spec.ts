/** What is on screen, but not in the tree. */
import { expect, failureOf, test } from '../conformance/suite.ts';
import { till } from '../fixtures.ts';
import { tangle } from './tangle.ts';

test('a menu that its toolkit hides from the tree is named as the cause, with what to use instead', async ({
  desktop,
}) => {
  const app = await desktop.launch(tangle('deep', 2, '--popup'));
  await expect(app.locator('window')).toHaveCount(2);

  const error = await failureOf(app.locator('menuitem:Paste').click({ timeout: 2000 }));

  expect(error.message).toMatch(/is on screen but not in its accessibility tree\. .* keys.* getByOcrText/);
});

test('a frozen app without a tree fails the matchers that its title and pixels would satisfy', async ({ desktop }) => {
  const app = await desktop.launch(till());
  await expect(app.getByOcrText('Pay now')).toBeVisible({ timeout: 30_000 });
  process.kill(app.pid, 'SIGSTOP');
  const soon = { timeout: 1000 };

  for (const wrong of [
    () => expect(app).toHaveTitle('Till', soon),
    () => expect(app.locator('dialog')).toBeHidden(soon),
    () => expect(app.getByOcrText('Pay now')).toBeVisible(soon),
    () => expect(app.getByOcrText('Error')).not.toBeVisible(soon),
  ])
    await expect(wrong(), String(wrong)).rejects.toThrow('is not responding');
});
