/**
 * The one reading of web content. Each engine's subclass of `WebAccessible` brings its tree to one shape, in which a run
 * of text is a child of what holds it, and rows are the children of their table.
 */
import { Accessible } from '../../atspi/accessible.js';
import { childrenWithRole } from '../../atspi/children.js';
import type { NativeRole, Reference } from '../../atspi/protocol.js';
import type { Toolkit } from '../../atspi/toolkit.js';
import { standard } from '../standard.js';
import { coverOf } from './cover.js';
import { PageGrid } from './grid.js';
import { perform } from './perform.js';
import { SCROLLERS, scrollPosition, viewportOf } from './scrolling.js';
import { expandedText } from './text.js';

/** These only hold things, and nobody would look for one by the text inside it. */
const HOLDERS = new Set<NativeRole>(['section', 'panel', 'dialog', 'alert', 'notification', 'status bar']);

export const web: Toolkit = {
  ...standard,
  // A title that names its element is not also its description.
  omits: ['title'],
  perform,
  coverOf,
  viewportOf,
  isNoise: isRepeatedText,
  choiceOf,
  scrollers: SCROLLERS,
  scrollBars: async () => [],
  scrollPosition,
  gridOf: PageGrid.at,
  // Only the list of a <select> gets a window, and it alone has no ARIA role.
  opensInPlace: async (content) => 'xml-roles' in (await content.attributes()),
  namesUnshown: new Set([...HOLDERS, 'log', 'timer', 'landmark', 'form', 'list', 'list box', 'table', 'tree']),
  tabsHoldControls: true,
  inputHints: (_, native) => (native.has('expandable') ? { expand: ['ArrowRight', 'ArrowLeft'] } : undefined),
  passesAriaRoles: true,
};

/** A cell, link or heading is named by its text, and holds that text once more. */
export async function isRepeatedText(node: Accessible): Promise<boolean> {
  const { parent } = node;
  if (!parent || (await node.role()) !== 'static') return false;
  const text = (await node.name()).trim();
  if (!text) return true;
  const [name, count, role] = await Promise.all([parent.name(), parent.childCount(), parent.role()]);
  return count === 1 && name.trim() === text && role !== 'document web' && !HOLDERS.has(role);
}

async function choiceOf(combo: Accessible): Promise<string | undefined> {
  // While the list of a <select> is open, another one that the app draws takes its place among the children.
  const own = await Accessible.prototype.children.call(combo);
  const roles = await Promise.all(own.map((child) => child.role()));
  const list = own[roles.indexOf('menu')];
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
