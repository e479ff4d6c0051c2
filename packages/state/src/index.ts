export { captureFiles } from './files/capture.js';
export { checkFilesState } from './files/check.js';
export { diffFiles } from './files/diff.js';
export { prepareFileRestore } from './files/prepare.js';
export { captureRegistry } from './registry/capture.js';
export { checkRegistryState } from './registry/check.js';
export { diffRegistry } from './registry/diff.js';
export { prepareRegistryRestore } from './registry/restore.js';
export type { PreparedRestore } from './store/prepared-restore.js';
