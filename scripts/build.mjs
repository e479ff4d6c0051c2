// Compiles the workspaces that changed, then assembles the published package in dist/.
import { run } from './run.mjs';

run(process.execPath, ['node_modules/typescript/bin/tsc', '--build']);
await import('./assemble.mjs');
