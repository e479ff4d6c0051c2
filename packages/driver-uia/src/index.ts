export { platform } from './platform.js';
export { readSavedScreenshot, readSavedTree } from './saved/read-saved-tree.js';
