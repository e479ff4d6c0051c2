import type { AppEvent } from 'paneproof';
import { eachForm, expect, expectLatest, failureOf, test } from './suite.ts';

/** `value textbox:Name value "" "Ada"`. Toolkits differ in a label's colon, which the selector leaves out. */
function printed(events: AppEvent[]): string[] {
  return events.map(({ time: _time, role: _role, name: _name, type, target, ...rest }) => {
    const words = Object.entries(rest).map(([key, value]) =>
      /before|after/.test(key) ? JSON.stringify(value) : value,
    );
    return [type, target, ...words].join(' ');
  });
}

// These tests are many small reads, and a picture after each would take most of their time.
test.use({ desktopTrace: 'off' });

eachForm((form) => {
  test('a recording gives focus, value, structure and window events, and never a password', async ({
    app,
    desktop,
  }) => {
    await app.locator('textbox:Name').focus();
    await using recording = await app.recordEvents();
    await using last = await app.recordEvents({ types: ['focus'], limit: 2 });
    expect(await recording.drain()).toEqual({ events: [], dropped: 0 });

    // Only events can tell where the focus has been between two reads.
    if (form.limits.includes('quick focus events')) {
      for (const [keys, field] of Object.entries({ '\thunter2': 'Password', '\tab': 'Code', '\t': 'Serial' })) {
        await desktop.keyboard.type(keys);
        await expect(app.locator(`textbox:${field}`)).toBeFocused();
      }
    } else await desktop.keyboard.type('\thunter2\tab\t');
    await expect(app.locator('textbox:Serial')).toBeFocused();
    await expectLatest(app, 'Password').toBe('change Password 7');
    const typing = await recording.drain();
    expect(printed(typing.events.filter(({ type }) => type === 'focus'))).toEqual([
      'focus textbox:Password',
      'focus textbox:Code',
      'focus textbox:Serial',
    ]);
    const values = typing.events.filter(({ type }) => type === 'value');
    expect(new Set(printed(values.filter(({ target }) => target === 'textbox:Password')))).toEqual(
      new Set(form.limits.includes('password events') ? [] : ['value textbox:Password value']),
    );
    expect(values.findLast(({ target }) => target === 'textbox:Code')).toMatchObject({ role: 'textbox', after: 'AB' });
    const times = typing.events.map(({ time }) => time);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    const kept = await last.stop();
    expect([printed(kept.events), kept.dropped]).toEqual([['focus textbox:Code', 'focus textbox:Serial'], 1]);

    await app.locator('checkbox:Remember me').check();
    await app.locator('button:Add later').click();
    await app.locator('button:Late').waitFor();
    const adding = printed((await recording.drain()).events);
    await app.locator('button:Confirm').click();
    await app.locator('dialog').waitFor();
    const opening = [...adding, ...printed((await recording.drain()).events)];
    expect(opening).toContain('value checkbox:Remember me checked false true');
    expect(opening).toContain('window dialog:Confirm order opened');
    const leavesTree = form.limits.includes('behind modal dialogs');
    expect((leavesTree ? adding : opening).filter((line) => /^structure|disabled/.test(line))).toEqual([
      'structure button:Late added',
    ]);

    await app.locator('dialog >> button:Cancel').click();
    await app.locator('text:Cancelled').waitFor();
    await app.locator('dialog').waitFor({ state: 'hidden' });
    expect(printed((await recording.drain()).events)).toEqual(
      expect.arrayContaining([
        'window dialog:Confirm order closed',
        leavesTree ? expect.stringMatching(/^structure .* added$/) : 'value text:Cancelled name "Ready" "Cancelled"',
      ]),
    );
    expect(await last.drain()).toEqual({ events: [], dropped: 0 });
    expect((await failureOf(app.recordEvents({ limit: 0 }))).code).toBe('INVALID_ARGUMENT');

    await app.close();
    expect(printed((await recording.stop()).events)).toContain('window window:Order form closed');
  });
});
