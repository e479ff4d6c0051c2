import { standard, type Toolkit } from '../toolkit.js';

/** Chromium, and what is built on it, as Electron is. */
export const chromium: Toolkit = {
  ...standard,
  name: 'Chromium',
};
