import type { Accessible } from '../../atspi/accessible.js';
import type { Toolkit } from '../../atspi/toolkit.js';
import { suggestionHints } from '../gtk-suggestions.js';
import { standard } from '../standard.js';
import { Gtk4Accessible } from './accessible.js';
import { openerOf } from './anatomy.js';
import { describeAll } from './cache.js';
import { nextFrame } from './clock.js';
import { perform } from './commands.js';
import { ViewGrid } from './grid.js';
import { textIn } from './names.js';
import { menuAroundFocus, pairPopovers } from './popovers.js';

/** Every object of this toolkit is made by its own class. */
const own = (node: Accessible): Gtk4Accessible => node as Gtk4Accessible;

/** GTK 4, which speaks AT-SPI itself and not through ATK. */
export const gtk4: Toolkit = {
  ...standard,
  name: 'GTK4',
  Accessible: Gtk4Accessible,
  perform: (element, node, command) => perform(element, own(node), command),
  settle: nextFrame,
  async readAhead(windows) {
    const all = windows[0] && (await describeAll(windows[0].peer, windows[0].signal));
    for (const window of windows) (await own(window).widget()).describedBy(all);
  },
  async hidesUnread(node) {
    // What is asked for is in every later bulk read, so the pages of a stack are left alone until they show.
    const isKnown = (await own(node).parent?.widget())?.outline?.parts !== undefined;
    return !isKnown && own(node).rowInRoute === undefined && !(await (await own(node).widget()).isMapped());
  },
  // After a layout it asks where the pointer is, and takes a button that is already up for a cancelled press.
  losesQuickClicks: true,
  masksTextUnannounced: true,
  inputHints: (role, native) => (role === 'combobox' ? { neededTo: 'select' } : suggestionHints(role, native)),
  tabsHoldControls: true,
  gridOf: (container) => ViewGrid.for(own(container)),
  popupsOwnedBy: (node, popups) => pairPopovers(own(node), popups),
  orphanMenu: menuAroundFocus,
  async choiceOf(combo) {
    const opener = await openerOf(await own(combo).widget());
    // The older kind of combo box draws its choice, and has no label for it.
    return opener && !(await combo.implements('Selection')) ? textIn(opener) : undefined;
  },
  prepareLaunch({ env: { AT_SPI_BUS_ADDRESS, ...env }, ...launch }) {
    // Other toolkits take an empty address for none, and GTK 4 for accessibility being off.
    return { ...launch, env: AT_SPI_BUS_ADDRESS ? { ...env, AT_SPI_BUS_ADDRESS } : env };
  },
};
