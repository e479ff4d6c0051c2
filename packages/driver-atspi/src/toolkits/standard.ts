import { childrenWithRole } from '../atspi/children.js';
import type { NativeRole } from '../atspi/protocol.js';
import type { Toolkit } from '../atspi/toolkit.js';

const CLIPPING = new Set<NativeRole>(['scroll pane', 'viewport', 'table', 'tree', 'tree table', 'document web']);

/** A toolkit that does as the AT-SPI documentation says. */
export const standard: Toolkit = {
  name: '',
  async visibility(node) {
    const states = await node.states();
    if (!states.has('visible')) return 'hidden';
    return states.has('showing') ? 'shown' : 'offscreen';
  },
  clips: (role) => CLIPPING.has(role),
  scrollers: new Set<NativeRole>(['scroll pane']),
  scrollBars: (node) => childrenWithRole(node, 'scroll bar'),
  cleanName: (name) => name.trim(),
  adjustStates() {},
};
