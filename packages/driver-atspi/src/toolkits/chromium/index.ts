import type { Accessible } from '../../atspi/accessible.js';
import { childrenWithRole } from '../../atspi/children.js';
import type { NativeRole, Reference } from '../../atspi/protocol.js';
import type { Toolkit } from '../../atspi/toolkit.js';
import { standard } from '../standard.js';
import { ChromiumAccessible } from './accessible.js';
import { pageOf } from './ancestry.js';
import { coverOf } from './cover.js';
import { PageGrid } from './grid.js';
import { innerWindows } from './inner-windows.js';
import { catchUp } from './pages.js';
import { perform } from './perform.js';
import { SCROLLERS, scrollPosition, viewportOf } from './scrolling.js';
import { expandedText } from './text.js';

/** A menu item's name ends in its shortcut: `Find… Ctrl+F`. */
const SHORTCUT = /\s+((Ctrl|Alt|Shift|Meta|Super)\+\S+|F\d{1,2})$/;

/** What an English browser calls a picture that has no name. */
const IMAGE_ADVICE = /(?:^|\. )To get missing image descriptions, open the context menu\.$/;

/** These only hold things, and nobody would look for one by the text inside it. */
const HOLDERS = new Set<NativeRole>(['section', 'panel', 'dialog', 'alert', 'notification', 'status bar']);

/** Chromium, and what is built on it, as Electron is. */
export const chromium: Toolkit = {
  ...standard,
  name: 'Chromium',
  Accessible: ChromiumAccessible,
  perform,
  catchUp,
  coverOf,
  viewportOf,
  innerWindows,
  isNoise,
  choiceOf,
  scrollers: SCROLLERS,
  scrollBars: async () => [],
  scrollPosition,
  gridOf: PageGrid.at,
  // Only the list of a <select> gets a window, and it alone has no ARIA role.
  opensInPlace: async (content) => 'xml-roles' in (await content.attributes()),
  cleanName: (name, role) => name.trim().replace(role.startsWith('menuitem') ? SHORTCUT : IMAGE_ADVICE, ''),
  namesUnshown: new Set([...HOLDERS, 'log', 'timer', 'landmark', 'form', 'list', 'list box', 'table', 'tree']),
  tabsHoldControls: true,
  inputHints: (_, native) => (native.has('expandable') ? { expand: ['ArrowRight', 'ArrowLeft'] } : undefined),
  passesAriaRoles: true,
};

async function isNoise(node: Accessible): Promise<boolean> {
  const { parent } = node;
  if (!parent) return false;
  // A window has hundreds of views that it never shows.
  if (!(await pageOf(node))) return !(await node.states()).has('visible');
  if ((await node.role()) !== 'static') return false;
  const text = (await node.name()).trim();
  if (!text) return true;
  // A cell, link or heading is named by its text, and holds that text once more.
  const [name, count] = await Promise.all([parent.name(), parent.childCount()]);
  return (
    count === 1 && name.trim() === text && (await parent.role()) !== 'document web' && !HOLDERS.has(await parent.role())
  );
}

async function choiceOf(combo: Accessible): Promise<string | undefined> {
  const [list] = await childrenWithRole(combo, 'menu');
  if (!list) return expandedText(combo);
  const selected = list.childAt(await list.ask<Reference>('Selection', 'GetSelectedChild', 'i', 0));
  if (selected) return selected.name();
  // No option of a disabled <select> says that it is selected, but the box gives that one's place.
  const [{ posinset, setsize }, all, options] = await Promise.all([
    combo.attributes(),
    list.children(),
    childrenWithRole(list, 'menu item'),
  ]);
  if (!Number(posinset)) return all.length === 0 || (await combo.states()).has('enabled') ? '' : undefined;
  const isFlat = options.length === all.length && options.length === Number(setsize);
  return isFlat ? options[Number(posinset) - 1]?.name() : undefined;
}
