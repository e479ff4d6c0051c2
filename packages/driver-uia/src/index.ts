export { platform } from './platform.js';
export { readSavedTree } from './saved/read-saved-tree.js';
