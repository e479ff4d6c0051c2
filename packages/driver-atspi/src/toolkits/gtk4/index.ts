import type { Accessible } from '../../atspi/accessible.js';
import type { XWindow } from '../../x11/windows.js';
import { standard, type Toolkit } from '../toolkit.js';
import { Gtk4Accessible } from './accessible.js';
import { openerOf, popoversOf } from './anatomy.js';
import { describeAll } from './cache.js';
import { nextFrame } from './clock.js';
import { perform } from './commands.js';
import { ViewGrid } from './grid.js';
import { textIn } from './names.js';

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
  comboBoxesNeedInput: true,
  tabsHoldControls: true,
  gridOf: (container) => ViewGrid.for(own(container)),
  popupsOwnedBy: (node, popups) => pairPopovers(own(node), popups),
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

/** A popover does not know where it is, so its window is the one of its size that no popover around it has. */
async function pairPopovers(owner: Gtk4Accessible, popups: readonly XWindow[]): Promise<[Accessible, XWindow][]> {
  const taken = new Set<number | undefined>();
  for (let outer: Accessible | undefined = owner; outer; outer = outer.parent)
    taken.add(outer.ownFrame?.window?.info.id);
  const { scale } = owner.frame;
  const pairs: [Accessible, XWindow][] = [];
  for (const popover of await popoversOf(await owner.widget())) {
    const { width, height } = await popover.box();
    const misfit = ({ client }: XWindow): number =>
      Math.abs(client.width - width * scale) + Math.abs(client.height - height * scale);
    const [window] = popups
      .filter(({ info, tooltip }) => !tooltip && !taken.has(info.id))
      .sort((a, b) => misfit(a) - misfit(b));
    if (!window || !(await popover.isMapped())) continue;
    taken.add(window.info.id);
    pairs.push([owner.adopt(popover), window]);
  }
  return pairs;
}
