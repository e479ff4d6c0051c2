import { BRIEFLY, eachForm, expect, failureOf, messageOf, test } from '../conformance/suite.ts';

eachForm(() => {
  test('a snapshot shows roles, names, states and values, and matches itself', async ({ app }) => {
    await app.locator('textbox:Name').fill('Ada: #1');
    await app.locator('textbox:Password').fill('hunter2');
    await app.locator('checkbox:Remember me').check();

    const snapshot = await app.ariaSnapshot();

    expect(await app.locator('checkbox:Remember me').ariaSnapshot()).toBe('- checkbox "Remember me" [checked]');
    expect(snapshot).toMatch(/^- window "Order form":\n/);
    expect(snapshot).toContain('"Ada: #1"');
    expect(snapshot).toMatch(/- textbox "Password:?"\n/);
    expect(snapshot).not.toMatch(/hunter2|●/);
    await expect(app).toMatchAriaSnapshot(snapshot);
  });

  test('a partial snapshot waits, and a failure shows the difference', async ({ app }) => {
    await app.locator('button:Unlock').click();
    await expect(app).toMatchAriaSnapshot('- button /^Arch/ [disabled=false]');
    const fruit = app.locator('list:Fruit');
    await expect(fruit).not.toMatchAriaSnapshot('- listitem "Cherry"\n- listitem "Apple"');

    const message = await messageOf(
      expect(fruit).toMatchAriaSnapshot(
        `
          - list:
            - listitem /^A/
            - listitem "Banana" [selected]
        `,
        BRIEFLY,
      ),
    );

    expect(message).toContain('    - listitem "Apple"\n-   - listitem "Banana" [selected]\n+   - listitem "Banana"\n');
    expect(await messageOf(expect(app.locator('list:Fruti')).not.toMatchAriaSnapshot('- list', BRIEFLY))).toMatch(
      /Received: no match[\s\S]*list:Fruit/,
    );
    expect(await failureOf(expect(app).toMatchAriaSnapshot('- buton "OK"'))).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining('Did you mean "button"?'),
    });
  });
});
