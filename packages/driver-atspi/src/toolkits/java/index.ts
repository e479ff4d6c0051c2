import type { Toolkit } from '../toolkit.js';
import { prepareLaunch } from './launch.js';
import { wrapper } from './wrapper.js';

/** Swing and AWT through GNOME's ATK wrapper. Our own bridge, in `bridge/`, is a standard toolkit and needs no entry. */
export const java: Toolkit = { ...wrapper, prepareLaunch };
