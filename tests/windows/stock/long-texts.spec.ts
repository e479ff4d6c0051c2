/** Common controls copy a text into a buffer in their own process, and do not say if it was too small. */
import { expect, test } from 'paneproof/playwright';
import { form } from '../form.ts';

test.use({ appOptions: form('--texts') });

const WHOLE = `${'start'.padEnd(4997, '.')}end`;

test('the long text of an item, a status bar or a cue banner is read whole', async ({ app }) => {
  for (const item of ['cell', 'columnheader', 'treeitem', 'tab', 'status >> text'])
    expect.soft((await app.locator(item).tree()).name, item).toBe(WHOLE);
  expect((await app.locator('textbox:Hint').tree()).placeholder).toBe(WHOLE);
});
