import type { AppState } from './app/schema.js';

export { type Compared, type Comparison, compareStates } from './app/compare.js';
export { CLOSED_MENU, type Description, describeApp } from './app/describe.js';
export { type ControlFix, type Difference, type Fix, ONLY_THE_APP } from './app/difference.js';
export { isAway, pagesTo } from './app/pages.js';
export { planRound, possibleEnablers, type Task } from './app/plan.js';
export { clipboardChanges, printable, printChange } from './app/print.js';
export { Progress } from './app/progress.js';
export * from './app/same-app.js';
export type * from './app/schema.js';
export type { Survey } from './app/survey.js';
export { allShown, areRowsIgnored, cellsIn, isContainer, isItem, itemsIn, pagesOf } from './app/tree-parts.js';
export { captureFiles } from './files/capture.js';
export { diffFiles } from './files/diff.js';
export { inHome } from './files/home.js';
export * from './files/own-files.js';
export { prepareFileRestore } from './files/prepare.js';
export { captureRegistry } from './registry/capture.js';
export { diffRegistry } from './registry/diff.js';
export { prepareRegistryRestore } from './registry/restore.js';
export type { PreparedRestore } from './store/prepared-restore.js';

/** The state, if it is sound and this release can read it. */
export async function checkState(json: unknown): Promise<AppState> {
  return (await import('./app/check.js')).checkState(json);
}
