import { startTrace } from 'paneproof';
import { PNG } from 'pngjs';
import { filesHolding, openTrace } from '../traces.ts';
import { BRIEFLY, eachForm, expect, expectLatest, failureOf, test } from './suite.ts';

eachForm((form) => {
  test.use({ desktopTrace: 'off' });

  test('a trace holds what each step saw and did', async ({ app, desktop }) => {
    const recording = await startTrace(desktop, { dir: test.info().outputPath('my tráce') });
    const input = form.limits.includes('semantic text') ? 'physical' : 'semantic';
    await app.locator('textbox:Name').fill('Ada', { input });
    await app.locator('button:Submit').click();
    await expect(app.locator('text:Submitted 1')).toBeVisible();
    const status = PNG.sync.read(await app.locator('text:Submitted 1').screenshot());
    await app.locator('button:Details').click();
    await app.locator('button:Done').click();
    await failureOf(app.locator('button:Sbmit').click(BRIEFLY));
    await recording.stop();

    const trace = await openTrace(recording.dir);
    const [fill, click, assertion, screenshot, , , miss] = trace.steps;
    expect(trace.events[0]).toMatchObject({ type: 'header', version: 1, platform: process.platform });
    expect(trace.events.at(-1)).toMatchObject({ type: 'end' });
    expect(trace.all('moment')).toHaveLength(trace.steps.length);

    expect(fill).toMatchObject({ title: 'Fill textbox:Name', result: { status: 'passed', delivery: input } });
    expect(trace.sourceAt(fill.location)).toContain(".fill('Ada', { input");
    const nameIn = async (moment) =>
      (await trace.elementsOf(moment)).find(({ role, name }) => role === 'textbox' && /^Name/.test(name));
    expect(await nameIn(fill.before)).toMatchObject({ value: '', bounds: fill.result.target.bounds });
    expect(await nameIn(fill.after)).toMatchObject({ value: 'Ada' });

    const { x, y, width, height } = click.result.target.bounds;
    expect(click).toMatchObject({
      selector: 'button:Submit',
      result: { delivery: 'physical', target: { name: 'Submit' } },
    });
    expect(click.result.point).toEqual({ x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) });

    expect(assertion.result).toMatchObject({ status: 'passed', assertion: { expected: 'visible' } });
    const area = screenshot.result.target.bounds;
    expect((await trace.pixelsOf(screenshot.after, area)).equals(status.data)).toBe(true);
    expect((await trace.pixelsOf(click.before, area)).equals(status.data)).toBe(false);

    expect(miss.result).toMatchObject({
      status: 'failed',
      log: [expect.stringContaining('no match')],
      error: { code: 'TIMEOUT', message: expect.stringContaining('button:Sbmit') },
    });
    expect(miss.result.delivery).toBeUndefined();
    expect(await trace.elementsOf(miss.after)).toContainEqual(expect.objectContaining({ name: 'Submitted 1' }));

    // A browser's window opens before its page gives it a title.
    const id = trace.all('window').find(({ window }) => window.title === 'Order details')?.window.id;
    const details = trace.all('window').filter(({ window }) => window.id === id);
    expect([details[0].change, details.at(-1).change]).toEqual(['opened', 'closed']);
    expect(trace.output('stdout')).toBe(app.output().stdout);
  });

  test('a password is in no file of a trace, however it is typed', async ({ app, desktop }) => {
    test.slow();
    // Each is new to this process, and the app and the trace have seen it before it turns out to be a password.
    const secrets = [...'QRSTUV'].map((way) => `${way}${app.pid.toString(36)}!`);
    const [filled, inSequence, byKeyboard, afterTab, byKeys, pasted] = secrets;
    const recording = await startTrace(desktop, { dir: test.info().outputPath() });
    const password = app.locator('textbox:Password');
    await app.locator('textbox:Name').fill(secrets.join(' '));
    await expect(app.locator('textbox:Name')).toHaveValue(secrets.join(' '));
    for (const secret of secrets) expect(await filesHolding(recording.dir, secret)).not.toEqual([]);

    await password.fill(filled);
    await password.clear();
    await password.pressSequentially(inSequence);
    await password.clear();
    await desktop.keyboard.type(byKeyboard);
    await password.clear();
    for (const key of byKeys) await password.press(key);
    await password.clear();
    await desktop.clipboard.write(pasted);
    await password.press('Control+V');
    await expectLatest(app, 'Password').toBe(`change Password ${pasted.length}`);
    await password.press('Shift+Tab');
    await desktop.keyboard.type(`\t${afterTab}`);
    await password.fill('in the source');
    await recording.stop();

    for (const secret of [...secrets, ['in', 'the', 'source'].join(' ')])
      expect(await filesHolding(recording.dir, secret), secret).toEqual([]);
    const trace = await openTrace(recording.dir);
    expect(trace.steps[1].result.assertion.received).toContain('••• •••');
    expect(await trace.elementsOf(trace.steps[1].after)).toContainEqual(
      expect.objectContaining({ value: secrets.map(() => '•••').join(' ') }),
    );
    expect(trace.events.at(-1).type).toBe('end');
  });
});
