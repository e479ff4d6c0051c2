/** Under Wine time says nothing of Windows, so the same work is counted: tests/windows/run.ts runs this on the mock. */
import { expect, test } from 'paneproof/playwright';
import { form } from '../../tests/windows/form.ts';
import { costOf } from '../../tests/windows/mock/counters.ts';

const IDLE = 10_000;

test.use({ desktopTrace: 'off', desktopOptions: { input: 'semantic', timeout: 60_000 } });

test('counts', async ({ desktop }) => {
  test.setTimeout(0);
  const rows = ['| Work, on the mock | Calls that would cross processes | Elements visited |', '| --- | --: | --: |'];
  const count = async (title: string, work: () => Promise<unknown>): Promise<void> => {
    const { calls, elementsVisited } = await costOf(work);
    rows.push(`| ${title} | ${calls.toLocaleString('en')} | ${elementsVisited.toLocaleString('en')} |`);
  };

  const app = await desktop.launch(form('--extra', '2000', '--rows', '20'));
  const submit = app.locator('button:Submit');
  await submit.waitFor();
  await count('Tree, 2,000 widgets', () => app.tree({ include: ['bounds'] }));
  await count('Tree, 2,000 widgets, with all other fields too', () => app.tree());
  await count('All matches, 2,000 widgets', async () => expect(await submit.isVisible()).toBe(true));
  await count('First match, an early one', async () => expect(await submit.first().isVisible()).toBe(true));
  await count('Invoke it, and see the result', async () => {
    await submit.first().click();
    await app.locator('text:Submitted 1').first().waitFor();
  });
  await app.locator('button:Add later').click();
  await count('A widget appears, until the wait returns', () => app.locator('button:Late').waitFor());
  await app.close();

  const small = await desktop.launch(form('--extra', '200', '--rows', '20'));
  await count('An idle wait of 10 s that times out, 200 widgets', () =>
    expect(small.locator('button:Late').waitFor({ timeout: IDLE })).rejects.toThrow('no match'),
  );
  console.log(`\n${rows.join('\n')}`);
});
