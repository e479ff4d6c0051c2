import { standard, type Toolkit } from '../toolkit.js';
import { prepareLaunch } from './launch.js';

/** Swing and AWT, through the Java ATK wrapper. */
export const java: Toolkit = {
  ...standard,
  name: 'Java',
  prepareLaunch,
};
