import { eachStatefulForm, expectValues, markedValues } from '../../conformance/stateful.ts';
import { test } from '../../conformance/suite.ts';

test.use({ desktopTrace: 'off' });

eachStatefulForm(() => {
  test('a restore deselects a row out of view, and reaches a field that has been disabled', async ({ app }) => {
    test.slow();
    const start = await markedValues(app, 'start');
    const state = await app.captureState();

    await app.locator('checkbox:Gift wrap').check();
    await app.locator('textbox:Message').fill('Changed');
    await app.locator('checkbox:Gift wrap').uncheck();
    await app.locator('table:People').cell(63, 0).select();
    await app.locator('table:People').cell(0, 0).scrollIntoViewIfNeeded();
    await markedValues(app, 'changed');
    await app.restoreState(state);

    await expectValues(app).toEqual(start);
  });
});
