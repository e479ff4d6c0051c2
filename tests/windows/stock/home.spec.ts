import { existsSync } from 'node:fs';
import path from 'node:path';
import { openDesktop } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { failureOf } from '../../conformance/suite.ts';
import { paneproof } from '../command-line.ts';

test("the variables that name the user's folders lead into the temporary home", async () => {
  process.env.OneDrive = 'C:\\Users\\Ada\\OneDrive';
  await using desktop = await openDesktop().finally(() => delete process.env.OneDrive);
  const script = `const { HOMEDRIVE, HOMEPATH, OneDrive, OneDriveCommercial } = process.env;
    console.log(JSON.stringify([HOMEDRIVE + HOMEPATH, OneDrive, OneDriveCommercial]))`;

  const { message } = await failureOf(desktop.launch({ command: process.execPath, args: ['-e', script] }));

  expect(message).toContain(JSON.stringify([desktop.home, path.join(desktop.home, 'OneDrive'), undefined]));
  for (const folder of ['OneDrive', 'AppData\\LocalLow'])
    expect(existsSync(path.join(desktop.home, folder))).toBe(true);
});

test('doctor names the known folders that lie outside the temporary home', async () => {
  const { checks } = JSON.parse(await paneproof('doctor', '--json')).data;

  expect(checks).toContainEqual({
    title: 'Home folder',
    status: 'warning',
    detail: expect.stringContaining(`\nProfile: ${process.env.USERPROFILE}\n`),
  });
});
