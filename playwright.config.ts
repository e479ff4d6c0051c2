import { defineConfig } from 'paneproof/playwright';
import { findBrowser } from './scripts/browser.mjs';

export default defineConfig({
  // Tests spend part of their time waiting for apps, so two cores have room for a third. On Windows all share one desktop.
  workers: process.platform === 'win32' ? 2 : 3,
  fullyParallel: true,
  // A test that fails now and then has found a bug in paneproof.
  retries: 0,
  timeout: 60_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Here paneproof is not in node_modules, so Playwright would compile it as if it were a test.
  build: { external: ['**/dist/**'] },
  use: { launchOptions: { executablePath: findBrowser() } },
  projects:
    process.platform === 'win32'
      ? [
          { name: 'examples', testDir: 'examples/windows' },
          { name: 'conformance', testDir: 'tests/conformance' },
        ]
      : [
          { name: 'examples', testDir: 'examples', testIgnore: '**/examples/windows/**' },
          { name: 'conformance', testDir: 'tests/conformance', grepInvert: /@toolkits/ },
          { name: 'other-forms', testDir: 'tests/conformance', grep: /@toolkits/ },
          // It has the longest test, which would otherwise run last and alone.
          { name: 'package', testDir: 'tests/package' },
          { name: 'cases', testDir: 'tests/cases' },
          { name: 'toolkits', testDir: 'tests/toolkits' },
          { name: 'generated', testDir: 'tests/generated' },
          { name: 'linux', testDir: 'tests/linux' },
          { name: 'runner', testDir: 'tests/runner', timeout: 90_000 },
          {
            name: 'visual',
            testDir: 'tests/visual',
            snapshotPathTemplate: 'test-results/baselines/{testName}/{arg}{ext}',
          },
          { name: 'viewer', testDir: 'tests/viewer', timeout: 120_000 },
          { name: 'inspector', testDir: 'tests/inspector', timeout: 120_000 },
          { name: 'audit', testDir: 'tests/audit', timeout: 120_000 },
          { name: 'trace', testDir: 'tests/trace', timeout: 90_000 },
          { name: 'tools', testDir: 'tests/tools', timeout: 120_000 },
        ],
});
