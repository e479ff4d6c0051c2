import { standard, type Toolkit } from '../toolkit.js';
import { prepareLaunch } from './launch.js';
import { wrapper } from './wrapper.js';

/** Swing and AWT through our own bridge, in `bridge/`, which speaks standard AT-SPI. */
export const swing: Toolkit = { ...standard, name: 'Java', keysAre16Bits: true };

/** The same through GNOME's ATK wrapper. */
export const java: Toolkit = { ...swing, ...wrapper, prepareLaunch };
