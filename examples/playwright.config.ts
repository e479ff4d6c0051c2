import { defineConfig } from 'paneproof/playwright';

export default defineConfig({
  workers: 2,
  fullyParallel: true,
  outputDir: '../test-results',
  reporter: [['list', { printSteps: true }]],
  // Keeps a screenshot of every test, not only of one that fails.
  use: { desktopTrace: 'on' },
  // Only needed here, where paneproof is not in node_modules.
  build: { external: ['**/dist/**'] },
});
