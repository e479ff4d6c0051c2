import type { NativeRole } from '../atspi/protocol.js';
import { childrenWithRole, standard, type Toolkit } from './toolkit.js';

/** Their children are drawn in a window of their own. */
const OPENERS = new Set<NativeRole>(['menu item', 'combo box']);

/** Qt 5 and 6 widgets. */
export const qt: Toolkit = {
  ...standard,
  name: 'Qt',
  // Every widget cuts its children off, and a scroll area is a filler like any other.
  clips: (role) => !OPENERS.has(role),
  scrollers: new Set<NativeRole>(['text', 'filler']),
  async scrollBars(node) {
    const [role, states] = await Promise.all([node.role(), node.states()]);
    const mayScroll = states.has(role === 'text' ? 'multi line' : 'focusable');
    // Each bar has a filler of its own.
    const holders = mayScroll ? await childrenWithRole(node, 'filler') : [];
    return (await Promise.all(holders.map((holder) => childrenWithRole(holder, 'scroll bar')))).flat();
  },
  // A tab bar is named after its current tab.
  cleanName: (name, role) => (role === 'tablist' ? '' : name.trim()),
  currentItemClaimsFocus: true,
  adjustStates(states, role) {
    // The current tab says that it has the focus, and not that it is selected.
    if (role === 'tab' && states.delete('focused')) states.add('selected');
  },
};
