import { standard, type Toolkit } from '../toolkit.js';

/** Swing and AWT, through the Java ATK wrapper. */
export const java: Toolkit = {
  ...standard,
  name: 'Java',
};
