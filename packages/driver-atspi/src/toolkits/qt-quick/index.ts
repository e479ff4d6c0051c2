import type { Accessible } from '../../atspi/accessible.js';
import type { Toolkit } from '../../atspi/toolkit.js';
import { wholeText } from '../../tree/text.js';
import { qt } from '../qt.js';
import { standard } from '../standard.js';
import { asScene, inScene, QuickAccessible } from './accessible.js';
import { performByKeys } from './keys.js';
import { coverIn, viewportIn } from './places.js';
import { popupsIn } from './popups.js';
import { hasQtQuick, scenesIn } from './scene.js';
import { scrollBy, scrollIntoView } from './scrolling.js';
import { refine } from './unknowns.js';

async function innerWindows(window: Accessible): Promise<Accessible[]> {
  const holders = await scenesIn(window, async (node) => (await asScene(node)) !== undefined);
  const lists = holders.map(async (holder) => {
    const scene = await (await asScene(holder))?.scene();
    const popups = scene ? await popupsIn(scene) : [];
    return popups.flatMap(
      ({ item, kind }) => (kind !== 'sidebar' && holder.childAt([holder.peer.name, item.path])) || [],
    );
  });
  return (await Promise.all(lists)).flat();
}

/** A style that draws the choice with a plain Text leaves it unknown. */
async function choiceIn(combo: QuickAccessible): Promise<string | undefined> {
  const field = (await (await combo.item())?.children())?.find(({ role }) => role === 'text' || role === 'label');
  return field && (field.role === 'label' ? field.node.name() : wholeText(field.node));
}

/** Qt Quick 5.15 and 6, with any widgets that the app has beside it. */
const qtQuick: Toolkit = {
  ...qt,
  Accessible: QuickAccessible,
  omits: [...(qt.omits ?? []), 'title', 'columnheader'],
  innerWindows,
  refine,
  labelsHoldWidgets: false,
  tabsHoldControls: true,
  visibility: async (node) => ((await inScene(node)) ? standard : qt).visibility(node),
  async choiceOf(node) {
    const combo = await inScene(node);
    return combo ? choiceIn(combo) : qt.choiceOf?.(node);
  },
  viewportOf: async (node) => ((await inScene(node)) ? viewportIn(node) : qt.viewportOf?.(node)),
  async coverOf(node, point) {
    const item = await inScene(node);
    return item ? { cover: await coverIn(item, point) } : qt.coverOf?.(node, point);
  },
  scrollBars: async (node) => ((await inScene(node)) ? [] : qt.scrollBars(node)),
  async performByKeys(element, node, command, withFocus) {
    const item = await inScene(node);
    return item && performByKeys(element, item, command, withFocus);
  },
  async perform(element, node, command) {
    const item = await inScene(node);
    if (!item) return qt.perform?.(element, node, command);
    if (command.type === 'scrollIntoView') return scrollIntoView(item);
    return command.type === 'scroll' ? scrollBy(item, command) : undefined;
  },
};

/** The toolkit of one Qt process. One that has only widgets is read faster, until it loads Qt Quick. */
export function qtOf(pid: number): Toolkit {
  if (hasQtQuick(pid)) return qtQuick;
  const toolkit: Toolkit = {
    ...qt,
    async settle(peer, signal) {
      await qt.settle?.(peer, signal);
      if (hasQtQuick(pid)) Object.assign(toolkit, qtQuick);
    },
  };
  return toolkit;
}
