import { inspect } from 'node:util';
import { type BatchError, readTrace, startTrace } from 'paneproof';
import { eachStatefulForm, expectValues, markedValues } from './stateful.ts';
import { account, expect, expectAccount, expectLatest, failureOf, test } from './suite.ts';

test.use({ desktopTrace: 'off' });

eachStatefulForm((form) => {
  test('what cannot be put back is listed, in the error and the trace, and the rest is put back', async ({
    app,
    desktop,
  }) => {
    test.slow();
    await desktop.clipboard.write('first secret');
    const state = await app.captureState();
    expect(state.unverifiable).toContainEqual({ target: 'textbox:Password', reason: 'a password is never read' });

    await app.locator('textbox:Ticket').fill('late');
    await app.locator('textbox:Password').fill('hunter2');
    await app.locator('textbox:Name').fill('Ada');
    await app.locator('button:Delete task').click();
    await app.locator('button:Draft').click();
    await app.window('Draft').waitFor();
    await desktop.clipboard.write('second secret');
    const dir = test.info().outputPath('trace');
    const trace = await startTrace(desktop, { dir });
    const error = await failureOf(app.restoreState(state, { timeout: 60_000 }));
    await trace.stop();

    expect(error.code).toBe('RESTORE_FAILED');
    expect(error.message).toContain('app.restoreState: 4 changes are left:');
    expect(error.message).toContain('- list:Tasks >> listitem:Pack\n');
    expect(error.message).toContain('~ textbox:Password password\n');
    expect(error.message).toContain('~ textbox:Ticket value: "open" → "closed"\n');
    expect(error.message).toMatch(/\+ \w+:Draft\n +closing it opened the window "Save changes\?"/);
    expect(account(app, 'Draft')).toEqual(['click Draft', 'answer Draft "cancel"']);
    await expectLatest(app, 'Name').toBe('change Name ""');
    const typed = form.limits.includes('typed text') ? ['A', 'Ad'] : [];
    expect(account(app, 'Name')).toEqual([...typed, 'Ada', ''].map((text) => `change Name "${text}"`));
    expect(await desktop.clipboard.read()).toBe('first secret');

    const changes = [];
    for await (const event of readTrace(dir)) if (event.type === 'result') changes.push(...(event.changes ?? []));
    expect(changes).toContainEqual({
      kind: 'changed',
      target: 'textbox:Name',
      property: 'value',
      before: '',
      after: 'Ada',
    });
    expect(changes.map(({ target }) => target)).toContain('clipboard');
    expect(JSON.stringify(changes)).not.toMatch(/hunter2|secret/);
    expect(JSON.stringify(await app.captureState())).not.toContain('hunter2');
  });

  test('a state finds its elements after a restart, also those without a name or on another tab', async ({ app }) => {
    test.slow();
    await app.batch([
      { action: 'fill', selector: 'textbox:"" >> nth=-2', value: 'second' },
      { action: 'fill', selector: 'textbox:"" >> nth=-1', value: 'first' },
      { action: 'select', selector: 'tab:Advanced' },
      { action: 'check', selector: 'checkbox:Verbose' },
      { action: 'select', selector: 'tab:General' },
    ]);
    const start = await markedValues(app, 'start');
    const state = await app.captureState();
    await app.restart();

    const changes = await app.restoreState(state);

    await expectValues(app).toEqual(start);
    expect(String(changes)).toContain('~ checkbox:Verbose checked: true → false');
    expect(inspect(changes)).toBe(String(changes));
    expect(await app.diffState(state)).toStrictEqual([]);
  });

  test.describe('without focus', () => {
    test.use({ desktopOptions: { allowFocus: false } });

    test('a batch is rolled back with accessibility actions alone', async ({ app, desktop }) => {
      test.slow();
      await expectValues(app).toHaveProperty('focus');
      const before = await desktop.foreground();
      const checks = !form.limits.includes('semantic checking');
      const steps = [
        { action: 'fill', selector: 'textbox:Name', value: 'Ada' },
        checks
          ? { action: 'check', selector: 'checkbox:Remember me' }
          : { action: 'fill', selector: 'slider:Volume', value: '30' },
        { action: 'selectOption', selector: 'list:Fruit', value: 'Banana' },
        { action: 'click', selector: 'button:Remove' },
        { action: 'click', selector: 'button:Submit' },
      ] as const;
      const error = (await failureOf(app.batch(steps, { rollback: true }))) as BatchError;

      expect(error.results.map(({ status }) => status)).toEqual(['passed', 'passed', 'passed', 'failed', 'skipped']);
      expect(error.results[2].value).toEqual(['Banana']);
      expect(error.message).toContain('button:Remove matches 2 elements');
      if (form.limits.includes('semantic deselecting')) {
        expect(error.code).toBe('RESTORE_FAILED');
        expect(error.message).toMatch(/1 change is left:\n +~ list:Fruit selected: \[\] → \["Banana"\]/);
      } else {
        expect(error.code).toBe('AMBIGUOUS_TARGET');
        expect(error.message).toContain('step 4 of 5 failed; the batch was rolled back');
      }
      if (checks)
        await expectAccount(app, 'Remember me').toEqual(['change Remember me true', 'change Remember me false']);
      else await expectAccount(app, 'Volume').toEqual(['change Volume 30', 'change Volume 20']);
      expect(account(app, 'Name').at(-1)).toBe('change Name ""');
      expect(account(app, 'Submit')).toEqual([]);
      expect((await desktop.foreground())?.id).toBe(before?.id);
    });
  });

  test.describe('with reuse', () => {
    test.describe.configure({ mode: 'serial' });
    test.use({ appOptions: { ...form.launch('--rows', '3'), reuse: true }, desktopTrace: 'off' });
    const pids = new Set<number>();

    for (const turn of ['first', 'second']) {
      test(`the ${turn} test finds the form as it was launched`, async ({ app }) => {
        await expect(app.locator('textbox:Name')).toHaveValue('');
        await app.locator('textbox:Name').fill(turn);

        await expectLatest(app, 'Name').toBe(`change Name "${turn}"`);
        expect(account(app, 'Name')).toHaveLength(form.limits.includes('typed text') ? turn.length : 1);
        expect(pids.add(app.pid).size).toBe(1);
      });
    }
  });
});
