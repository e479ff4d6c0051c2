// Compiles the workspaces that changed, then assembles the published package in dist/.
import { run } from './run.mjs';

run(
  process.execPath,
  ['node_modules/turbo/bin/turbo', 'run', 'build', '--output-logs=errors-only', '--no-update-notifier'],
  {
    TURBO_TELEMETRY_DISABLED: '1',
  },
);
await import('./assemble.mjs');
