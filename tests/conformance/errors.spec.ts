import { eachForm, expect, expectAccount, failureOf, messageOf, test } from './suite.ts';

/** How often a call tried depends on the machine. */
const withoutCounts = (message: string) => message.replace(/ \(×\d+\)/g, ' (×N)');

eachForm(() => {
  test('a misspelt name times out with the nearest elements', async ({ app }) => {
    await app.locator('button:Confirm').click();
    await expect(app.locator('dialog:Confirm order')).toBeVisible();

    const error = await failureOf(app.locator('dialog >> button:Cancle').click({ timeout: 2000 }));

    expect(error).toMatchObject({ name: 'PaneproofError', code: 'TIMEOUT', retry: 'safe' });
    expect(withoutCounts(error.message).split('\n').slice(0, 4)).toEqual([
      'locator.click: timed out after 2 s waiting for dialog >> button:Cancle',
      '  no match (×N)',
      'Nearest in dialog "Confirm order":',
      '  button:Cancel',
    ]);
  });

  test('two matches fail at once, each with a selector that finds it alone', async ({ app }) => {
    const error = await failureOf(app.locator('button:Remove').click({ timeout: 0 }));

    expect(error).toMatchObject({ code: 'AMBIGUOUS_TARGET', retry: 'safe' });
    expect(error.message).toBe(
      [
        'locator.click: button:Remove matches 2 elements:',
        '  1) group:Billing >> button:Remove',
        '  2) group:Shipping >> button:Remove',
        'Use one of these selectors, or .first() if any will do.',
      ].join('\n'),
    );
    await app.locator('group:Shipping >> button:Remove').click();
    await expectAccount(app).toEqual(['click Shipping Remove']);
  });

  test("an error's stack starts at the user's line", async ({ app }) => {
    const [here, call] = [new Error(), app.locator('button:Remove').click()];

    const line = (error: Error) =>
      /errors\.spec\.ts:(\d+)/.exec(error.stack?.split('\n').find((text) => /^\s+at /.test(text)) ?? '')?.[1];
    expect(line(here)).toBeDefined();
    expect(line(await failureOf(call))).toBe(line(here));
  });

  test('a failed assertion says what was expected and what was there', async ({ app }) => {
    const message = await messageOf(expect(app.locator('textbox:Serial')).toHaveValue('SN-2', { timeout: 2000 }));

    expect(withoutCounts(message)).toBe(
      [
        'expect(locator).toHaveValue() failed',
        '',
        'Locator:  textbox:Serial',
        'Expected: "SN-2"',
        'Received: "SN-1"',
        'Timeout:  2 s',
        '',
        'Call log:',
        '  received "SN-1" (×N)',
      ].join('\n'),
    );
  });

  test('an assertion on a missing element fails even when negated', async ({ app }) => {
    // The nearest elements are looked for in the last 1.5 s, but never in the first half of a timeout.
    const message = await messageOf(expect(app.locator('button:Sbmit')).not.toBeDisabled({ timeout: 3000 }));

    expect(message).toContain('Expected: not disabled\nReceived: no match');
    expect(message).toContain('Nearest in window "Order form":\n  button:Submit');
  });
});
