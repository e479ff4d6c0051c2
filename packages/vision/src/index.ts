export * from './compose.js';
export * from './png.js';
