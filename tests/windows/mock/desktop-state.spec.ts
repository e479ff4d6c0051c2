import { fileURLToPath } from 'node:url';
import { expect, expectAccount, test } from '../../conformance/suite.ts';
import { commandsOn } from '../../tools/desktop/command.ts';
import { form } from '../form.ts';

const DECIDER = fileURLToPath(new URL('../../tools/desktop/scripted-decider.mjs', import.meta.url));

test.use({ desktopTrace: 'off' });

test('state, surfaces and run work on the form @long', async ({ desktop }) => {
  const app = await desktop.launch(form('--rows', '3'));
  const { data } = commandsOn(desktop);

  const state = await data('state', '--use-vision', '--use-ocr', '--element-timeout=60000');
  const { surfaces } = await data('surfaces', `--app=${app.pid}`, '--timeout=60000');
  const run = await data('run', 'click button "Submit"', `--app=${app.pid}`, `--decider=${DECIDER}`, '--act');

  expect(state.interactive_elements).toContainEqual(
    expect.objectContaining({ type: 'button', name: 'Submit', app: 'form.exe', is_visible: true }),
  );
  expect(state.screenshot_base64).toMatch(/^iVBOR/);
  expect(surfaces).toContainEqual(expect.objectContaining({ kind: 'menubar', items: ['File', 'View'] }));
  expect(run.status).toBe('done');
  await expectAccount(app, 'Submit').toEqual(['click Submit']);
});
