import type { Toolkit } from '../../atspi/toolkit.js';
import { standard } from '../standard.js';
import { launchAdvice, prepareLaunch } from './launch.js';
import { wrapper } from './wrapper.js';

/** The index of that action of a combo box. */
const CLOSE_LIST = 1;

/** Swing and AWT through our own bridge, in `bridge/`, which speaks standard AT-SPI. */
export const swing: Toolkit = {
  ...standard,
  name: 'Java',
  keysAre16Bits: true,
  // A look and feel may draw them.
  omits: ['placeholder'],
  labelsHoldWidgets: true,
  async editorIn(view) {
    const { editor } = await view.attributes();
    return editor ? view.childAt([view.peer.name, editor]) : undefined;
  },
  inputHints: (role) => (role === 'group' ? { close: 'Control+F4' } : undefined),
  takesPointer: async (pane) => 'takes-pointer' in (await pane.attributes()),
  async perform({ role }, node, { type }) {
    return role === 'combobox' && type === 'collapse' ? node.command('Action', 'DoAction', 'i', CLOSE_LIST) : undefined;
  },
};

/** The same through GNOME's ATK wrapper. */
export const java: Toolkit = { ...swing, ...wrapper, prepareLaunch, launchAdvice };
