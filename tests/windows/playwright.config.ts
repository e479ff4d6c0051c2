import { defineConfig } from 'paneproof/playwright';
import { callWindows } from './win32.ts';

// Wine starts its desktop process as a child of the first program that needs it. As an app's child, it would end with that app.
if (process.platform === 'win32') callWindows('user32', 'GetDesktopWindow');

/** run.ts starts these, all but `bindings` under node.exe in Wine. */
export default defineConfig({
  // There is one desktop, so more workers would only wait for their turn.
  workers: 1,
  retries: 0,
  // Under Wine each step's trace takes about a second.
  timeout: 120_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  outputDir: `../../test-results/windows-${process.env.PANEPROOF_WINDOWS_PART ?? 'bindings'}`,
  build: { external: ['**/dist/**'] },
  projects: [
    { name: 'bindings', testDir: 'bindings' },
    { name: 'stock', testDir: 'stock' },
    { name: 'examples', testDir: '../../examples/windows' },
    { name: 'scaled', testDir: 'scaled' },
    { name: 'mock', testDir: 'mock' },
    { name: 'conformance', testDir: '../conformance' },
    { name: 'dotnet', testDir: 'dotnet' },
    { name: 'powershell', testDir: 'powershell' },
    { name: 'tools', testDir: '../tools', testMatch: /[\\/]tools[\\/](transports|refs)\.spec/, grepInvert: /on Linux/ },
    { name: 'bench', testDir: '../../bench/windows' },
  ],
});
