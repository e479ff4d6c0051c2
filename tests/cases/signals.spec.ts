/** Some toolkits start helpers and make files of their own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { eachForm, expect, test } from '../conformance/suite.ts';
import { cleanEnv, ROOT } from '../programs.ts';
import { isAlive, leftFiles, takeCensus } from '../soak/census.ts';

const SCRIPT = `
  import { openDesktop } from 'paneproof';
  const app = await (await openDesktop()).launch(JSON.parse(process.argv[1]));
  await app.locator('button:Submit').click();
  console.log('driving');
  await app.locator('button:Never').waitFor({ timeout: 0 });`;

eachForm((form) => {
  for (const signal of ['SIGINT', 'SIGKILL'] as const) {
    test(`5 s after the test process gets ${signal}, no process, socket or folder is left`, async () => {
      const folder = await mkdtemp(path.join(tmpdir(), 'signal-'));
      const owner = spawn(process.execPath, ['--input-type=module', '-e', SCRIPT, JSON.stringify(form.launch())], {
        cwd: ROOT,
        env: cleanEnv({ TMPDIR: folder }),
      });
      try {
        await once(owner.stdout, 'data');
        const census = takeCensus(owner.pid);
        const left = async () => [
          ...census.processes.filter(isAlive),
          ...leftFiles(census),
          ...(await readdir(folder)),
        ];
        expect((await left()).length).toBeGreaterThan(7);

        owner.kill(signal);

        await expect.poll(left, { timeout: 5000, intervals: [100] }).toEqual([]);
      } finally {
        owner.kill('SIGKILL');
        await rm(folder, { recursive: true });
      }
    });
  }
});
