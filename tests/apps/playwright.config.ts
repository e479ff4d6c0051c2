import { defineConfig } from 'paneproof/playwright';

/** Real work in programs that others wrote, with tests as their users would write them. */
export default defineConfig({
  workers: 2,
  fullyParallel: true,
  // A test that fails now and then has found a bug in paneproof.
  retries: 0,
  timeout: 90_000,
  forbidOnly: Boolean(process.env.CI),
  outputDir: '../../test-results/apps',
  reporter: 'list',
  // Here paneproof is not in node_modules, so Playwright would compile it as if it were a test.
  build: { external: ['**/dist/**'] },
});
