// Runs files that are written for Playwright Test under our own runner. The tsconfig.json beside this makes that work.
import { defineConfig } from 'paneproof/test';

export default defineConfig({
  workers: 2,
  fullyParallel: true,
  timeout: 60_000,
  forbidOnly: Boolean(process.env.CI),
  outputDir: '../../test-results/own-runner',
  testDir: '../..',
  projects: [
    process.platform === 'win32'
      ? { name: 'examples', testDir: '../../examples/windows' }
      : { name: 'examples', testDir: '../../examples', testIgnore: '**/examples/windows/**' },
    { name: 'conformance', testDir: '../conformance' },
  ],
});
