export { configFileIn } from './config/find.js';
export { type Config, REPORTER_NAMES, type ReporterName } from './config/types.js';
export type { Choice } from './run/discover.js';
export type { RunStatus } from './run/outcome.js';
export { type RunOptions, runTests } from './run/run.js';
