import path from 'node:path';
import { defineConfig } from 'paneproof/playwright';
import { readSettings } from './settings.ts';

const { output } = readSettings();

/** Every timeout, and the recording of traces, is as a user gets it. */
export default defineConfig({
  workers: 2,
  fullyParallel: true,
  retries: 0,
  outputDir: path.join(output, 'failures'),
  reporter: [['dot'], ['./reporter.ts']],
  build: { external: ['**/dist/**'] },
});
