import { existsSync } from 'node:fs';
import { expect, expectAccount, failureOf, test } from '../conformance/suite.ts';
import { gtk3 } from '../fixtures.ts';
import { isAlive, leftFiles, takeCensus } from '../soak/census.ts';
import { type Daemon, daemonOf } from '../soak/victims.ts';

test.use({ appOptions: gtk3.launch() });
// Each test must work in the worker whose desktop the one before has broken.
test.describe.configure({ mode: 'serial' });

const CAUSES: [Daemon, RegExp][] = [
  ['display', /the display( :\d+)? is gone/],
  ['window manager', /the window manager is gone: openbox ended \(SIGKILL\)/],
  ['registry', /the accessibility registry is gone/],
  ['accessibility bus', /the accessibility (bus|registry) is gone/],
  ['session bus', /the (session|accessibility) bus is gone/],
];

for (const [daemon, cause] of CAUSES) {
  test(`calls name the cause when the ${daemon} is killed`, async ({ app, desktop }) => {
    const submit = app.locator('button:Submit');
    await submit.click();
    await expectAccount(app).toEqual(['click Submit']);
    const waiting = failureOf(submit.waitFor({ state: 'hidden', timeout: 0 }));

    process.kill(daemonOf(daemon).pid, 'SIGKILL');

    const named = { code: 'DESKTOP_UNAVAILABLE', message: expect.stringMatching(cause) };
    expect(await waiting).toMatchObject(named);
    await expect(expect(app.locator('button:Nothing')).toBeHidden()).rejects.toMatchObject(named);
    expect(await failureOf(desktop.launch(gtk3.launch()))).toMatchObject(named);
    await app.close();
  });
}

test('the test after the last kill works too', async ({ app }) => {
  await app.locator('button:Submit').click();
  await expectAccount(app).toEqual(['click Submit']);
});

test.describe('when the display has been killed between two tests', () => {
  let before: ReturnType<typeof takeCensus>;
  test.beforeAll(async () => {
    before = takeCensus();
    const { pid } = daemonOf('display');
    process.kill(pid, 'SIGKILL');
    await expect.poll(() => existsSync(`/proc/${pid}`)).toBe(false);
  });

  test('the next gets a new desktop, and nothing is left of the old, not even its socket', async ({ app }) => {
    await app.locator('button:Submit').click();
    await expectAccount(app).toEqual(['click Submit']);

    expect(Object.keys(before.files)).toEqual([expect.stringContaining('.X11-unix')]);
    expect(leftFiles(before)).toEqual([]);
    expect(before.processes.filter(({ command }) => /paneproof-/.test(command)).filter(isAlive)).toEqual([]);
  });
});
