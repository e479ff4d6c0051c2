/** `npm run wine -- COMMAND…` runs a Windows command under Wine, with the mock of UI Automation. */
import { dirname } from 'node:path';
import { openMockPrefix } from '../../fixtures/uia-mock/mock.js';
import { setUpDotnet } from './dotnet.js';
import { runOnScreen, setUpWine, windowsPathWith } from './index.js';

const USAGE = `Usage: npm run wine -- COMMAND [ARGUMENT…]
Runs a Windows command under Wine, on a screen of its own, with node, dotnet and pwsh on its path.`;

async function main([command, ...args]: string[]): Promise<number> {
  if (command === undefined) throw new Error(USAGE);
  const setup = await setUpWine();
  if (!setup.available) throw new Error(setup.reason);
  const { runtimes, powershell } = await setUpDotnet();
  const prefix = await openMockPrefix(setup.wine, `command-${process.pid}`);
  const env = windowsPathWith(dirname(setup.wine.nodeExe), runtimes, powershell);
  // npm runs its scripts in the project's root, wherever it was called.
  return runOnScreen(prefix, [command, ...args], { env, cwd: process.env.INIT_CWD, stdin: 'inherit' });
}

process.exitCode = await main(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  return 1;
});
